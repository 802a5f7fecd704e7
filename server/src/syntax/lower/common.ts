/** What the readers of all tree-sitter languages share. */

import { LimitError, MAX_NESTING, type SourceFile, type Span, textAt } from "../../values/source";
import { type Entry, impliedString, type Layout, type StringValue, unknown } from "../../values/value";
import type {
  Assignment,
  Exit,
  Expression,
  FunctionBody,
  FunctionExpression,
  NameExpression,
  Operator,
  Pattern,
  Statement,
} from "../program";
import { decode, decodeLiteral, quotingOf } from "../strings";
import { type Summary, summarize, type Vocabulary } from "../summary";
import type { Node } from "../tree";

export const MAX_CHAINED_ARMS = 100;

export abstract class Lowering {
  private depth = 0;

  constructor(protected readonly file: SourceFile) {}

  protected abstract readonly vocabulary: Vocabulary;

  abstract program(root: Node): Statement[];

  protected abstract lower(node: Node, at: Span): Expression;

  protected span(node: Node): Span {
    return { file: this.file, start: node.startIndex, end: node.endIndex };
  }

  protected text(node: Node | null | undefined): string {
    return node ? this.file.text.slice(node.startIndex, node.endIndex) : "";
  }

  /** `parent` places the unknown that stands for a missing node. */
  protected expression(node: Node | null | undefined, parent: Span): Expression {
    if (!node) return opaque(parent);
    return this.nested(() => this.lower(node, this.span(node)));
  }

  protected nested<Result>(read: () => Result): Result {
    if (++this.depth > MAX_NESTING) {
      this.depth = 0;
      throw new LimitError(`it is nested more than ${MAX_NESTING} levels deep`);
    }
    const result = read();
    this.depth--;
    return result;
  }

  protected parts(node: Node | null | undefined): Node[] {
    const children = node?.namedChildren ?? [];
    return children.some(isTrivia) ? children.filter((child) => !isTrivia(child)) : children;
  }

  protected name(node: Node): NameExpression {
    const at = this.span(node);
    return { kind: "name", at, name: textAt(at) };
  }

  /** A name that stands for itself, as after a dot. */
  protected key(node: Node): Expression {
    const at = this.span(node);
    return word(textAt(at), at);
  }

  protected string(at: Span): Expression {
    const raw = this.file.text.slice(at.start + 1, at.end - 1);
    const isPlain = !/[\\"'`]/.test(raw);
    return constant({ kind: "string", at, value: isPlain ? raw : (decodeLiteral(at)?.value ?? "") });
  }

  /** A quoted literal with expressions in it. */
  protected interpolated(
    at: Span,
    opening: string,
    closing: number,
    holes: readonly { at: Span; value: Expression }[],
  ): Expression {
    const { escapes, region } = quotingOf(opening, this.file.language);
    const parts: Expression[] = [];
    let start = at.start + opening.length;
    for (const hole of [...holes, undefined]) {
      const content = { file: this.file, start, end: hole?.at.start ?? at.end - closing };
      if (content.end > start)
        parts.push(constant({ kind: "string", at: content, ...decode(content, escapes, region) }));
      if (hole) parts.push(hole.value);
      start = hole?.at.end ?? start;
    }
    return { kind: "template", at, parts };
  }

  /** The entries of a bracketed list. One with a syntax error has no layout, so no fix edits it. */
  protected layout(
    node: Node,
    style: Layout["style"],
    entries: readonly Node[],
  ): { layout?: Layout; entry(index: number, value: Span): Entry | undefined } {
    if (node.hasError) return { entry: () => undefined };
    const layout = { at: this.span(node), style, entries: entries.map((entry) => this.span(entry)) };
    return { layout, entry: (index, valueAt) => ({ layout, at: layout.entries[index] ?? valueAt, valueAt }) };
  }

  /** `a + b + c` nests to the left, and generated code chains thousands. */
  protected chain(node: Node, at: Span, operator: Operator): Expression {
    const symbol = this.text(node.childForFieldName("operator"));
    const operands: (Node | null)[] = [];
    let left: Node | null = node;
    for (
      ;
      left?.type === node.type && this.text(left.childForFieldName("operator")) === symbol;
      left = left.childForFieldName("left")
    ) {
      operands.push(left.childForFieldName("right"));
    }
    return {
      kind: "operation",
      at,
      operator,
      operands: [left, ...operands.reverse()].map((operand) => this.expression(operand, at)),
    };
  }

  /** Code that does not parse may do anything to the names in it. */
  protected broken(node: Node, at: Span): Expression {
    const parts = [...this.summary(node)().names].map((name): Expression => ({ kind: "name", at, name }));
    return { kind: "unread", at, parts, rebinds: true };
  }

  protected computed(node: Node, at: Span): Expression {
    return opaque(at, this.expressions(node, at));
  }

  protected unread(node: Node, at: Span): Expression {
    return { kind: "unread", at, parts: this.expressions(node, at) };
  }

  protected yield(node: Node, at: Span): Expression {
    return { kind: "unread", at, parts: this.expressions(node, at), yields: true };
  }

  protected expressions(node: Node, at: Span): Expression[] {
    return this.parts(node).map((part) => this.expression(part, at));
  }

  protected summary(node: Node): () => Summary {
    return once(() => summarize(node, this.file.language, this.vocabulary));
  }

  protected lazyFunction(
    node: Node,
    read: () => FunctionBody,
    traits: Pick<FunctionExpression, "isAsync" | "takesThis" | "accessor" | "ownName"> = {},
  ): FunctionExpression {
    return { kind: "function", at: this.span(node), read: once(read), summary: this.summary(node), ...traits };
  }

  /** The name of a function or class. */
  protected nameOf(node: Node): StringValue | undefined {
    const name = node.childForFieldName("name");
    return name ? impliedString(this.text(name), this.span(name)) : undefined;
  }

  /** An expression that is read when it is first needed. */
  protected lazily(node: Node | null | undefined): (() => Expression) | undefined {
    return node ? once(() => this.expression(node, this.span(node))) : undefined;
  }
}

function isTrivia({ type }: Node): boolean {
  return type === "comment" || type === "line_continuation";
}

export function constant(value: Extract<Expression, { kind: "constant" }>["value"]): Expression {
  return { kind: "constant", at: value.at, value };
}

/** A string that is written without quotes. */
export function word(value: string, at: Span): Expression {
  return constant(impliedString(value, at));
}

export function negated(at: Span, operand: Expression): Expression {
  return operation(at, "-", constant({ kind: "number", at, value: 0 }), operand);
}

export function opaque(at: Span, parts: readonly Expression[] = []): Expression {
  return { kind: "opaque", at, parts };
}

export function assign(
  target: Pattern,
  value: Expression,
  scope: Assignment["scope"],
  operator?: Operator,
): Assignment {
  return { kind: "assign", at: target.at, target, value, scope, operator };
}

export function once<Result>(read: () => Result): () => Result {
  let result: Result | undefined;
  return () => (result ??= read());
}

export function operation(at: Span, operator: Operator, ...operands: Expression[]): Expression {
  return { kind: "operation", at, operator, operands };
}

export function not(operand: Expression): Expression {
  return { kind: "not", at: operand.at, operand };
}

export function memberOf(object: Expression, name: string, at: Span): Expression {
  return { kind: "member", at, object, key: word(name, at) };
}

/** `<`, `>`, `<=` or `>=`. Undefined for any other symbol. */
export function ordered(at: Span, symbol: string, left: Expression, right: Expression): Expression | undefined {
  if (!/^[<>]=?$/.test(symbol)) return undefined;
  const operands = symbol === "<" || symbol === ">=" ? [left, right] : [right, left];
  const less: Expression = { kind: "operation", at, operator: "<", operands };
  return symbol.length === 1 ? less : { kind: "not", at, operand: less };
}

/** Leaves unless the test passes. */
export function exitUnless(test: Expression, how: Exit): Statement {
  return {
    kind: "if",
    test,
    yes: [],
    no: [{ kind: "exit", how, value: how === "throw" ? opaque(test.at) : undefined }],
  };
}

export function callOf(callee: Expression, values: readonly Expression[], at: Span): Expression {
  return { kind: "call", at, callee, args: { kind: "list", at, items: values.map((value) => ({ value })) } };
}

/** A function of the language itself, which no name of the program can hide. */
export function builtin(name: string, at: Span): Expression {
  return constant(unknown(at, undefined, { kind: "global", name }));
}

/** Each decorator is a call, and the last one is applied first. */
export function decorated(value: Expression, decorators: readonly Expression[]): Expression {
  return decorators.reduceRight((inner, decorator) => callOf(decorator, [inner], decorator.at), value);
}

export function awaited(value: Expression): Expression {
  return value.kind === "call" ? { ...value, isAwaited: true } : value;
}

/** Arms that are tried in order. One without a test takes the rest. */
export function ifChain(arms: readonly { test?: Expression; body: readonly Statement[] }[]): readonly Statement[] {
  // Each arm would nest in the one before, so those of a generated chain stand side by side, with tests that prove nothing.
  if (arms.length > MAX_CHAINED_ARMS) {
    const at = arms[0]?.test?.at;
    return at ? arms.map(({ body }) => ({ kind: "if", test: opaque(at), yes: body, no: [] })) : [];
  }
  return arms.reduceRight<readonly Statement[]>(
    (no, { test, body }) => (test ? [{ kind: "if", test, yes: body, no }] : body),
    [],
  );
}

/** `a, b` is the last member of the list `[a, b]`. */
export function sequence(values: readonly Expression[], at: Span): Expression {
  const object: Expression = { kind: "list", at, items: values.map((value) => ({ value })) };
  return { kind: "member", at, object, key: indexKey(values.length - 1, at), isIndex: true };
}

/** Evaluates a value once, for the arms of a switch or the targets of an assignment. */
export function subjectOf(value: Expression): { name: NameExpression; binding: Assignment } {
  const name: NameExpression = { kind: "name", at: value.at, name: `switch ${value.at.start}` };
  return { name, binding: assign(name, value, "const") };
}

export function indexKey(index: number, at: Span): Expression {
  return constant({ kind: "number", at, value: index });
}
