/** What edits must know of imports and types, which the common program leaves out. For TypeScript and Python. */

import { getOrCompute } from "../values/memo";
import type { Span } from "../values/source";
import type { Parsed } from "./parsers";
import type { Node } from "./tree";

/** A name that an import at the top level of the file binds. */
export interface Binding {
  readonly local: string;
  readonly module: string;
  /** Absent for the module itself, or its default export. */
  readonly name?: string;
  readonly at: Span;
  /** The names between the same braces, or after the same `import`, itself among them. */
  readonly siblings: readonly Span[];
  readonly statement: Span;
}

/** A type that is written as a name, or as names with dots between them. */
export interface TypeName {
  readonly at: Span;
  readonly binding: Binding;
  /** From the module down, as `Beta` and `BetaTool`. */
  readonly names: readonly string[];
}

const NAME_NODES = ["identifier", "type_identifier", "shorthand_property_identifier"];
const DOTTED = /^(?:attribute|member_expression|nested_(?:type_)?identifier)$/;
const WRAPPERS = /^(?:as|satisfies|parenthesized)_expression$/;

const bindingsByTree = new WeakMap<Parsed, readonly Binding[]>();

export function bindingsOf(parsed: Parsed): readonly Binding[] {
  const span = (node: Node): Span => spanOf(parsed, node);
  return getOrCompute(bindingsByTree, parsed, () =>
    parsed.root.namedChildren
      .filter((statement) => /^import_(?:from_)?statement$/.test(statement.type) && !statement.hasError)
      .flatMap((statement) => {
        const from =
          statement.childForFieldName("module_name")?.text ?? statement.childForFieldName("source")?.text.slice(1, -1);
        const clause = statement.namedChildren.find(({ type }) => type === "import_clause")?.namedChildren ?? [];
        const groups = [
          statement.childrenForFieldName("name"),
          ...clause.map((part) => (part.type === "named_imports" ? part.namedChildren : [part])),
        ].map((group) => group.filter(({ type }) => type !== "comment"));
        return groups.flatMap((group) =>
          group.map((node): Binding => {
            const name = (node.childForFieldName("name") ?? node.lastNamedChild ?? node).text;
            const written = node.type === "dotted_name" ? node.text : name;
            const isModule = from === undefined || node.type === "identifier" || node.type === "namespace_import";
            const local = node.childForFieldName("alias")?.text ?? written.replace(/\..*/, "");
            const module = from ?? (node.type === "dotted_name" ? local : written);
            return {
              local,
              module,
              name: isModule ? undefined : written,
              at: span(node),
              siblings: group.map(span),
              statement: span(statement),
            };
          }),
        );
      }),
  );
}

/** Every place outside its import that spells the name, whatever it means there. */
export function mentionsOf(parsed: Parsed, { local, statement }: Binding): Span[] {
  const mentions: Span[] = [];
  const { text } = parsed.file;
  for (let start = text.indexOf(local); start >= 0; start = text.indexOf(local, start + local.length)) {
    const end = start + local.length;
    const node = parsed.root.descendantForIndex(start, end);
    // Python also names things in strings: in `__all__`, and in annotations.
    const isName = NAME_NODES.includes(node.type) || node.type === "string_content";
    if (isName && node.text === local && (start < statement.start || start >= statement.end))
      mentions.push({ file: parsed.file, start, end });
  }
  return mentions;
}

/** The imported types in the declared type of a name or value. */
export function typeNamesAt(parsed: Parsed, holder: Span): TypeName[] {
  return typeNamesUnder(parsed, annotationsOf(parsed.root.descendantForIndex(holder.start, holder.end)));
}

/** The types that the file names through one import. */
export function typeNamesThrough(parsed: Parsed, binding: Binding): TypeName[] {
  const wholeNames = mentionsOf(parsed, binding).flatMap(({ start, end }) => {
    let node = parsed.root.descendantForIndex(start, end);
    while (node.parent && DOTTED.test(node.parent.type)) node = node.parent;
    return node.startIndex === start ? [node] : [];
  });
  return typeNamesUnder(parsed, wholeNames);
}

/** The innermost function around a place, or else its statement at the top level. */
export function scopeAround(parsed: Parsed, at: Span): Span {
  let node = parsed.root.descendantForIndex(at.start, at.end);
  while (node.parent?.parent && !/function|method_definition/.test(node.type)) node = node.parent;
  return spanOf(parsed, node);
}

function typeNamesUnder(parsed: Parsed, roots: readonly Node[]): TypeName[] {
  const isPython = parsed.file.language === "python";
  const bindings = bindingsOf(parsed);

  return roots
    .flatMap((root) =>
      root.descendantsOfType(isPython ? ["attribute", "identifier"] : ["nested_type_identifier", "type_identifier"]),
    )
    .filter(({ parent }) => parent?.type !== "attribute" && parent?.type !== "nested_type_identifier")
    .flatMap((node) => {
      const [head, ...rest] = node.text.split(".");
      const binding = bindings.find(({ local }) => local === head);
      return binding
        ? [{ at: spanOf(parsed, node), binding, names: [...(binding.name ? [binding.name] : []), ...rest] }]
        : [];
    });
}

function annotationsOf(node: Node): Node[] {
  const { parent } = node;
  if (!parent) return [];
  const returned = node.childForFieldName("return_type");
  if (returned) return [returned];
  if (WRAPPERS.test(parent.type)) return [...parent.namedChildren.slice(1), ...annotationsOf(parent)];
  const declared = parent.childForFieldName("type");
  return declared ? [declared] : [];
}

function spanOf({ file }: Parsed, { startIndex, endIndex }: Node): Span {
  return { file, start: startIndex, end: endIndex };
}
