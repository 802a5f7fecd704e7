/** Reads YAML into values. They have no layout, so no fix rewrites their lists or objects. */
import type { ParsedNode, YAMLMap } from "yaml";
import { ALWAYS } from "../values/guard";
import { LimitError, MAX_NESTING, type SourceFile, type Span } from "../values/source";
import { type Definite, type Field, unknown } from "../values/value";

/** Few projects need it, so it is loaded on first use. */
function yaml(): typeof import("yaml") {
  return require("yaml");
}

/** As plain data. Undefined where the text is no YAML. */
export function readYamlData(text: string): unknown {
  const document = yaml().parseDocument(text);
  return document.errors.length > 0 ? undefined : document.toJS({ maxAliasCount: -1 });
}

/** Undefined where the text is no YAML, or has several documents. */
export function readYaml(file: SourceFile): Definite | undefined {
  const document = yaml().parseDocument(file.text);
  if (document.errors.length > 0 || !document.contents) return undefined;
  return new YamlReader(file).read(document.contents, 0);
}

/** Plain words and numbers that YAML 1.1, as PyYAML reads it, and YAML 1.2 take differently. */
const AMBIGUOUS = /^(?:yes|no|on|off|\d{4}-\d\d-\d\d.*|[-+]?\d[\d.]*[_:e][-+\d_:.]*|0o?\d+)$/i;

class YamlReader {
  private readonly anchored = new Map<string, Definite>();

  constructor(private readonly file: SourceFile) {}

  read(node: ParsedNode, depth: number): Definite {
    if (depth > MAX_NESTING) throw new LimitError(`nesting is limited to ${MAX_NESTING} levels`);
    const at = this.spanOf(node);
    if (yaml().isAlias(node)) return this.anchored.get(node.source) ?? unknown(at);
    const value = node.tag ? unknown(at) : this.readPlain(node, at, depth + 1);
    if (node.anchor) this.anchored.set(node.anchor, value);
    return value;
  }

  private readPlain(node: ParsedNode, at: Span, depth: number): Definite {
    if (yaml().isSeq<ParsedNode>(node)) {
      const items = node.items.map((item) => ({ value: this.read(item as ParsedNode, depth), when: ALWAYS }));
      return { kind: "list", at, items, open: false };
    }
    if (yaml().isMap(node)) return this.readMap(node, at, depth);
    if (!yaml().isScalar(node) || (node.type === "PLAIN" && AMBIGUOUS.test(node.source))) return unknown(at);
    const { value } = node;
    if (typeof value === "string") return { kind: "string", at, value, pieces: [] };
    if (typeof value === "number") return { kind: "number", at, value };
    return typeof value === "boolean" ? { kind: "boolean", at, value } : { kind: "null", at };
  }

  private readMap({ items }: YAMLMap.Parsed, at: Span, depth: number): Definite {
    const fields = new Map<string, Field>();
    let open = false;
    for (const item of items) {
      const key = this.read(item.key, depth);
      const value: Definite = item.value ? this.read(item.value, depth) : { kind: "null", at: key.at };
      if (key.kind !== "string") open = true;
      else if (key.value !== "<<") fields.set(key.value, { keyAt: key.at, value });
      else if (value.kind !== "object" || value.open) open = true;
      else for (const [name, field] of value.fields) if (!fields.has(name)) fields.set(name, field);
    }
    return { kind: "object", at, fields, open };
  }

  private spanOf({ range: [start, end] }: ParsedNode): Span {
    return { file: this.file, start, end };
  }
}
