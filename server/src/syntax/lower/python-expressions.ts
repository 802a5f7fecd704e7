import type { Span } from "../../values/source";
import type {
  Clause,
  Comprehension,
  Expression,
  ListExpression,
  ObjectExpression,
  Operator,
  Parameter,
  Pattern,
} from "../program";
import type { Vocabulary } from "../summary";
import type { Node } from "../tree";
import {
  assign,
  awaited,
  builtin,
  callOf,
  constant,
  indexKey,
  Lowering,
  negated,
  not,
  opaque,
  operation,
  ordered,
  sequence,
  subjectOf,
} from "./common";

const OPERATORS: Readonly<Record<string, Operator>> = { and: "and", or: "or", "+": "+", "-": "-", "*": "*", "|": "|" };
const COMPARISONS: Readonly<Record<string, Operator>> = {
  "==": "==",
  "!=": "==",
  is: "same",
  "is not": "same",
  in: "in",
  "not in": "in",
};
const COMPREHENSIONS: Readonly<Record<string, Comprehension["form"]>> = {
  list_comprehension: "list",
  set_comprehension: "set",
  dictionary_comprehension: "dictionary",
  generator_expression: "iterator",
};

const VOCABULARY: Vocabulary = {
  function_definition: "function",
  identifier: "name",
  import: "import",
  keyword_argument: "keyword",
  string_content: "text",
  yield: "yield",
};

/** A literal with `\N{EM DASH}`, whose value only Unicode's table of names could tell. */
const NAMED_CHARACTER = /^[fFuU]?["'][\s\S]*\\N\{/;

/** Expressions of Python, annotations among them. */
export abstract class PythonExpressions extends Lowering {
  protected readonly vocabulary = VOCABULARY;

  protected lower(node: Node, at: Span): Expression {
    const field = (name: string): Expression => this.expression(node.childForFieldName(name), at);
    switch (node.type) {
      case "identifier":
        return this.name(node);
      case "string":
        return this.pythonString(node, at);
      case "concatenated_string":
        return { kind: "template", at, parts: this.expressions(node, at) };
      case "integer":
      case "float":
      case "unary_operator": {
        const value = Number(this.text(node).replaceAll("_", ""));
        if (Number.isFinite(value)) return constant({ kind: "number", at, value });
        const isNegated = this.text(node.childForFieldName("operator")) === "-";
        return isNegated
          ? negated(at, this.expression(node.childForFieldName("argument"), at))
          : this.computed(node, at);
      }
      case "true":
      case "false":
        return constant({ kind: "boolean", at, value: node.type === "true" });
      case "none":
        return constant({ kind: "null", at });
      case "parenthesized_expression":
        return node.namedChildren.some((part) => part.isError)
          ? this.broken(node, at)
          : this.expression(this.parts(node)[0], at);
      case "await":
        return awaited(this.expression(this.parts(node)[0], at));
      case "ellipsis":
        return builtin("Ellipsis", at);
      case "type":
        return this.expression(this.parts(node)[0], at);
      case "union_type":
        return operation(at, "|", ...this.expressions(node, at));
      case "member_type": {
        const [object, key] = this.parts(node);
        return { kind: "member", at, object: this.expression(object, at), key: key ? this.key(key) : opaque(at) };
      }
      case "generic_type": {
        const [object, parameters] = this.parts(node);
        return this.subscript(object, this.parts(parameters), at);
      }
      case "slice":
        return this.slice(node, at);
      case "dictionary":
        return this.dictionary(node, at);
      case "list":
      case "set":
      case "tuple":
      case "expression_list":
        return this.list(node, at);
      case "attribute": {
        const attribute = node.childForFieldName("attribute");
        return { kind: "member", at, object: field("object"), key: attribute ? this.key(attribute) : opaque(at) };
      }
      case "subscript":
        return this.subscript(node.childForFieldName("value"), node.childrenForFieldName("subscript"), at);
      case "call":
        return this.call(node, at);
      case "lambda":
        return this.lazyFunction(node, () => ({
          parameters: this.parameters(node),
          body: [{ kind: "exit", how: "return", value: field("body") }],
        }));
      case "conditional_expression": {
        const [yes, test, no] = this.parts(node);
        return {
          kind: "conditional",
          at,
          test: this.expression(test, at),
          yes: this.expression(yes, at),
          no: this.expression(no, at),
        };
      }
      case "not_operator":
        return { kind: "not", at, operand: field("argument") };
      case "boolean_operator":
      case "binary_operator": {
        const symbol = this.text(node.childForFieldName("operator"));
        // It joins paths too.
        if (symbol === "/") return callOf(builtin("divide", at), this.expressions(node, at), at);
        const operator = OPERATORS[symbol];
        return operator ? this.chain(node, at, operator) : this.computed(node, at);
      }
      case "comparison_operator":
        return this.comparison(node, at);
      case "named_expression":
        return assign(field("name"), field("value"), "function");
      case "assignment": {
        // A bare annotation assigns nothing.
        const right = node.childForFieldName("right");
        if (!right) return opaque(at);
        if (right.type === "assignment") return this.chainedAssignment(node, at);
        const assignment = assign(
          this.pattern(node.childForFieldName("left"), at),
          this.expression(right, at),
          "function",
        );
        return { ...assignment, annotation: this.lazily(node.childForFieldName("type")) };
      }
      case "augmented_assignment": {
        const operator = OPERATORS[this.text(node.childForFieldName("operator")).slice(0, -1)];
        const target = field("left");
        return assign(
          target,
          operator ? field("right") : { kind: "unread", at, parts: [target, field("right")] },
          "function",
          operator,
        );
      }
      case "list_comprehension":
      case "set_comprehension":
      case "generator_expression":
      case "dictionary_comprehension":
        return this.comprehension(node, at);
      case "yield":
        return this.yield(node, at);
      case "ERROR":
        return this.broken(node, at);
      default:
        return this.unread(node, at);
    }
  }

  protected pattern(node: Node | null | undefined, parent: Span): Pattern {
    if (!node || !/^(?:pattern_list|tuple_pattern|list_pattern|tuple|list)$/.test(node.type))
      return this.expression(node, parent);
    const at = this.span(node);
    const all = this.parts(node);
    const starred = all.findIndex((part) => part.type === "list_splat_pattern");
    const parts = all.map((part, index) => ({
      key:
        index === starred
          ? this.range(index, index - all.length + 1 || undefined, at)
          : indexKey(starred >= 0 && index > starred ? index - all.length : index, at),
      target: this.pattern(index === starred ? part.firstNamedChild : part, at),
    }));
    return { kind: "parts", at, parts };
  }

  protected parameters(owner: Node): Parameter[] {
    const all = this.parts(owner.childForFieldName("parameters"));
    const lastPositional = all.findIndex(({ type }) => type === "positional_separator");
    let isPastStar = false;
    return all.flatMap((written, index): Parameter[] => {
      const at = this.span(written);
      const node = written.type === "typed_parameter" ? (written.firstNamedChild ?? written) : written;
      const annotation = this.lazily(written.childForFieldName("type"));
      const only = isPastStar ? "keyword" : index < lastPositional ? "position" : undefined;
      isPastStar ||= node.type === "list_splat_pattern" || node.type === "keyword_separator";
      if (node.type === "identifier") return [{ target: this.name(node), annotation, only }];
      if (node.type.endsWith("_splat_pattern"))
        return [
          {
            target: this.pattern(node.firstNamedChild, at),
            annotation,
            rest: node.type === "list_splat_pattern" ? "positional" : "keywords",
          },
        ];
      const name = node.childForFieldName("name");
      return name
        ? [
            {
              target: this.name(name),
              fallback: this.expression(node.childForFieldName("value"), at),
              annotation,
              only,
            },
          ]
        : [];
    });
  }

  /** The keywords among a call's or a class's arguments, and the rest. */
  protected arguments(written: Node, at: Span): { args: ListExpression; keywords: ObjectExpression } {
    const parts = this.parts(written);
    const { layout, entry } = this.layout(written, "keywords", parts);
    const items: ListExpression["items"][number][] = [];
    const fields: ObjectExpression["fields"][number][] = [];
    for (const [index, part] of parts.entries()) {
      const name = part.type === "keyword_argument" && part.childForFieldName("name");
      const value = name ? part.childForFieldName("value") : part.type.endsWith("_splat") ? this.parts(part)[0] : part;
      const lowered = this.expression(value, at);
      if (name)
        fields.push({ key: this.key(name), value: lowered, entry: entry(index, value ? this.span(value) : at) });
      // Python refuses a keyword given twice, so no `**` overrides one that is written out.
      else if (part.type === "dictionary_splat" || part.isError) fields.unshift({ value: lowered });
      else items.push({ value: lowered, spread: part.type === "list_splat" });
    }
    const argumentsAt = layout?.at ?? this.span(written);
    return {
      args: { kind: "list", at: argumentsAt, items },
      keywords: { kind: "object", at: argumentsAt, fields, layout },
    };
  }

  /** `a = b = value` assigns from left to right. */
  private chainedAssignment(node: Node, at: Span): Expression {
    const targets: Pattern[] = [];
    let rest: Node | null = node;
    for (; rest?.type === "assignment"; rest = rest.childForFieldName("right"))
      targets.push(this.pattern(rest.childForFieldName("left"), at));
    const { name, binding } = subjectOf(this.expression(rest, at));
    return sequence([binding, ...targets.map((target) => assign(target, name, "function")), name], at);
  }

  private subscript(object: Node | null | undefined, keys: readonly Node[], at: Span): Expression {
    const items = keys.map((key) => ({ value: this.expression(key, at) }));
    const key: Expression =
      items.length === 1 && items[0] ? items[0].value : { kind: "list", at, items, form: "tuple" };
    return { kind: "member", at, object: this.expression(object, at), key, isIndex: true };
  }

  private slice(node: Node, at: Span): Expression {
    const bounds: Expression[] = [constant({ kind: "null", at })];
    for (const child of node.children) {
      if (child.type === ":") bounds.push(constant({ kind: "null", at }));
      else if (child.type !== "comment") bounds[bounds.length - 1] = this.expression(child, at);
    }
    return callOf(builtin("slice", at), bounds, at);
  }

  private range(start: number, end: number | undefined, at: Span): Expression {
    return callOf(
      builtin("slice", at),
      [indexKey(start, at), end === undefined ? constant({ kind: "null", at }) : indexKey(end, at)],
      at,
    );
  }

  private pythonString(node: Node, at: Span): Expression {
    if (node.hasError) return opaque(at);
    const namesCharacter = NAMED_CHARACTER.test(node.text);
    if (!namesCharacter && !/^r?f/i.test(this.file.text.slice(at.start, at.start + 2))) return this.string(at);
    const holes = node.namedChildren
      .filter((part) => part.type === "interpolation")
      .map((hole) => {
        const value = this.expression(hole.childForFieldName("expression"), at);
        const isFormatted = hole.children.length > 3;
        return { at: this.span(hole), value: isFormatted ? opaque(at, [value]) : value };
      });
    if (namesCharacter)
      return opaque(
        at,
        holes.map(({ value }) => value),
      );
    return this.interpolated(at, this.text(node.firstChild), this.text(node.lastChild).length, holes);
  }

  private dictionary(node: Node, at: Span): Expression {
    const parts = this.parts(node);
    const { layout, entry } = this.layout(node, "object", parts);
    const fields = parts.map((part, index) => {
      if (part.type !== "pair")
        return { value: this.expression(part.type === "dictionary_splat" ? this.parts(part)[0] : part, at) };
      const value = part.childForFieldName("value");
      const isBroken = !layout && part.children.some((child) => child.isError);
      return {
        key: this.expression(part.childForFieldName("key"), at),
        value: isBroken ? opaque(at) : this.expression(value, at),
        entry: entry(index, value ? this.span(value) : at),
      };
    });
    return { kind: "object", at, fields, layout };
  }

  private list(node: Node, at: Span): ListExpression {
    const parts = this.parts(node);
    const isBracketed = node.type === "list" || (node.type === "tuple" && parts.length > 0);
    const { layout, entry } = this.layout(node, "list", parts);
    // Taking an item out of a pair would leave a parenthesised value, not a tuple.
    const isRemovable = node.type === "list" || (isBracketed && parts.length > 2);
    const items = parts.map((part, index) => {
      const spread = part.type === "list_splat";
      return {
        value: this.expression(spread ? this.parts(part)[0] : part, at),
        spread,
        entry: isRemovable ? entry(index, this.span(part)) : undefined,
      };
    });
    const form = node.type === "list" ? undefined : node.type === "set" ? "set" : "tuple";
    return { kind: "list", at, items, layout: isBracketed ? layout : undefined, form };
  }

  private call(node: Node, at: Span): Expression {
    const callee = this.expression(node.childForFieldName("function"), at);
    const written = node.childForFieldName("arguments");
    if (written?.type !== "argument_list") return callOf(callee, [this.expression(written, at)], at);
    return { kind: "call", at, callee, ...this.arguments(written, at) };
  }

  private comparison(node: Node, at: Span): Expression {
    const [left, right, ...more] = this.expressions(node, at);
    if (!left || !right || more.length > 0) return this.computed(node, at);
    const symbol = [...new Set(node.childrenForFieldName("operators").map(({ type }) => type))].join(" ");
    const operator = COMPARISONS[symbol];
    if (!operator) return ordered(at, symbol, left, right) ?? opaque(at, [left, right]);
    const test = operation(at, operator, left, right);
    return symbol === "!=" || symbol.includes("not") ? not(test) : test;
  }

  private comprehension(node: Node, at: Span): Expression {
    const [body, ...written] = this.parts(node);
    const clauses = written.map(
      (clause): Clause =>
        clause.type === "for_in_clause"
          ? {
              target: this.pattern(clause.childForFieldName("left"), at),
              iterable: this.expression(clause.childForFieldName("right"), at),
            }
          : { test: this.expression(this.parts(clause)[0], at) },
    );
    const element = body?.type === "pair" ? this.list(body, at) : this.expression(body, at);
    return { kind: "comprehension", at, clauses, element, form: COMPREHENSIONS[node.type] ?? "iterator" };
  }
}
