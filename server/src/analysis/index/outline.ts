/** Lists the expressions of a file with the names that they can see, which is as much as a search for uses needs. */
import type { Expression, Pattern, Statement } from "../../syntax/program";
import { childrenOf, targetsOf } from "../../syntax/walk";
import { getOrAdd } from "../../values/memo";
import type { SourceFile } from "../../values/source";
import type { Value } from "../../values/value";

/** A module or a function. A block's names count as those of its function, which can only add to a name's uses. */
export interface Scope {
  readonly source: SourceFile;
  readonly variables: Map<string, Variable>;
  readonly parent?: Scope;
}

export interface Variable {
  readonly name: string;
  readonly scope: Scope;
  /** All that is assigned to it, on any path. */
  readonly values: Occurrence[];
}

export interface Occurrence {
  readonly node: Expression;
  readonly scope: Scope;
  /** The expression that it is a part of. For a statement, that is its function. */
  readonly parent?: Occurrence;
  /** The statement that it is a direct part of, such as a `return` or a loop. */
  readonly statement?: Statement;
  /** It stands in `export { … }`. */
  readonly isExported?: boolean;
}

export interface Outline {
  readonly source: SourceFile;
  readonly top: Scope;
  /** Each comes after its parent. */
  readonly occurrences: readonly Occurrence[];
  /** What is exported under another name, or from another module. */
  readonly exports: ReadonlyMap<string, Occurrence>;
  /** The modules whose names it all takes over. */
  readonly wildcards: readonly string[];
}

export function outlineProgram(source: SourceFile, program: readonly Statement[]): Outline {
  const top: Scope = { source, variables: new Map() };
  const occurrences: Occurrence[] = [];
  const exports = new Map<string, Occurrence>();
  const wildcards: string[] = [];
  const functions: Occurrence[] = [];
  const outerNames = new Map<Scope, string[]>();

  function visit(node: Statement | undefined, place: Omit<Occurrence, "node">): void {
    if (!node) return;
    const { scope } = place;
    const isExpression = "at" in node && node.kind !== "loop" && node.kind !== "import-all";
    const own = isExpression ? { ...place, node } : undefined;
    const inner = own ? { scope, parent: own } : { ...place, statement: node };
    if (own) occurrences.push(own);
    if (node.kind === "import-all") wildcards.unshift(node.module);
    else if (node.kind === "nonlocal") getOrAdd(outerNames, scope, () => []).push(...node.names);
    else if (node.kind === "export") {
      exports.set(node.name, { node: node.value, scope });
      visit(node.value, { ...place, isExported: true });
    } else if (node.kind === "function") functions.push({ ...place, node, parent: own });
    else if (node.kind === "assign") {
      bind(node.target, node.value, inner, node.scope === "existing");
      visit(node.value, inner);
    } else {
      for (const target of targetsOf(node))
        bind(target, undefined, inner, node.kind === "loop" && node.each?.scope === "existing");
      for (const part of partsOf(node)) visit(part, inner);
    }
  }

  function bind(
    target: Pattern | undefined,
    value: Expression | undefined,
    place: Omit<Occurrence, "node">,
    mayBeOuter: boolean,
  ): void {
    const { scope } = place;
    if (target?.kind === "name") {
      const { name } = target;
      const isOuter = mayBeOuter || outerNames.get(scope)?.includes(name);
      const variable =
        (isOuter ? variableNamed(name, scope) : undefined) ??
        getOrAdd(scope.variables, name, () => ({ name, scope, values: [] }));
      if (value) variable.values.push({ ...place, node: value });
    } else if (target?.kind === "defaulted") {
      for (const one of [value, target.fallback]) bind(target.target, one, place, mayBeOuter);
      visit(target.fallback, place);
    } else if (target?.kind === "parts") {
      for (const { key, target: part } of target.parts)
        bind(part, value && { kind: "member", at: key.at, object: value, key }, place, mayBeOuter);
      bind(target.rest, undefined, place, mayBeOuter);
    } else visit(target, place);
  }

  for (const statement of program) visit(statement, { scope: top });
  // A function comes after all the code around it, whose names it can see wherever they are declared.
  for (const { node, scope, parent } of functions) {
    if (node.kind !== "function") continue;
    const place = { scope: { source, variables: new Map(), parent: scope }, parent };
    const { parameters, body } = node.read();
    for (const { target, fallback } of parameters) {
      bind(target, fallback, place, false);
      visit(fallback, place);
    }
    for (const statement of body) visit(statement, place);
  }
  return { source, top, occurrences, exports, wildcards };
}

export function variableNamed(name: string, scope: Scope): Variable | undefined {
  return scope.variables.get(name) ?? (scope.parent && variableNamed(name, scope.parent));
}

/** What a variable stands for, where it is assigned once. Anything else stands for itself. */
export function valueBehind(expression: Expression, scope: Scope): Expression {
  const [only, other] = (expression.kind === "name" && variableNamed(expression.name, scope)?.values) || [];
  return only && !other ? only.node : expression;
}

export function stringOf(node: Expression | undefined): string | undefined {
  return node?.kind === "constant" && node.value.kind === "string" ? node.value.value : undefined;
}

/** Data as the literal that would build it. */
export function asExpression(value: Value): Expression {
  const { at } = value;
  if (value.kind === "choice") return { kind: "opaque", at, parts: [] };
  if (value.kind === "list")
    return { kind: "list", at, items: value.items.map((item) => ({ value: asExpression(item.value) })) };
  if (value.kind !== "object") return { kind: "constant", at, value };
  const fields = [...value.fields].map(([key, field]) => ({
    key: asExpression({ kind: "string", at: field.keyAt, value: key }),
    value: asExpression(field.value),
  }));
  return { kind: "object", at, fields };
}

/** The expressions and statements in a node. A call's arguments are parts of the call itself. */
function partsOf(node: Statement): Statement[] {
  const targets = targetsOf(node);
  const parts = childrenOf(node).flatMap((part) =>
    node.kind === "call" && part === node.args ? childrenOf(part) : [part],
  );
  return parts.filter(
    (part): part is Statement =>
      part !== undefined && part.kind !== "parts" && part.kind !== "defaulted" && !targets.includes(part as Pattern),
  );
}
