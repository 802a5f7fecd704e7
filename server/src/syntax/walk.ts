/** Goes through the common program without evaluating it. */
import type { ClassExpression, NamedMember, Pattern, Statement } from "./program";

export type ProgramNode = Statement | Pattern;

/** Visits each node under `roots`, parents first. Returning false skips what lies under a node. */
export function walkProgram(roots: readonly ProgramNode[], visit: (node: ProgramNode) => boolean | undefined): void {
  const pending = roots.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node) === false || node.kind === "name" || node.kind === "constant") continue;
    const children = childrenOf(node);
    for (let index = children.length - 1; index >= 0; index--) {
      const child = children[index];
      if (child) pending.push(child);
    }
  }
}

export function namedMembersOf(expression: ClassExpression): NamedMember[] {
  return expression.read().members.filter((member) => member.place !== "body");
}

export function namesBoundBy(target: Pattern): string[] {
  return target.kind === "name"
    ? [target.name]
    : leavesOf(target).flatMap((leaf) => (leaf.kind === "name" ? [leaf.name] : []));
}

export function leavesOf(target: Pattern): Pattern[] {
  if (target.kind === "defaulted") return leavesOf(target.target);
  if (target.kind !== "parts") return [target];
  return [...target.parts.map((part) => part.target), ...(target.rest ? [target.rest] : [])].flatMap(leavesOf);
}

/** The patterns that a node binds, assignments and parameters aside. */
export function targetsOf(node: ProgramNode): Pattern[] {
  if (node.kind === "comprehension")
    return node.clauses.flatMap((clause) => ("target" in clause ? [clause.target] : []));
  const holders =
    node.kind === "try" ? node.handlers : node.kind === "with" ? [node] : node.kind === "loop" ? [node.each] : [];
  return holders.flatMap((holder) => holder?.target ?? []);
}

export function childrenOf(node: ProgramNode): (ProgramNode | undefined)[] {
  switch (node.kind) {
    case "constant":
    case "name":
    case "import":
    case "import-all":
    case "nonlocal":
      return [];
    case "member":
      return [node.object, node.key];
    case "list":
      return node.items.map(({ value }) => value);
    case "object":
      return node.fields.flatMap(({ key, value }) => [key, value]);
    case "call":
      return [node.callee, node.args, node.keywords];
    case "function":
      return [...node.read().parameters.flatMap(({ target, fallback }) => [target, fallback]), ...node.read().body];
    case "class":
      return [
        ...node.bases,
        node.keywords,
        ...node
          .read()
          .members.flatMap((one): readonly (ProgramNode | undefined)[] =>
            one.place === "body" ? one.statements : [one.value],
          ),
      ];
    case "template":
    case "opaque":
    case "unread":
      return [...node.parts];
    case "conditional":
      return [node.test, node.yes, node.no];
    case "not":
      return [node.operand];
    case "operation":
      return [...node.operands];
    case "assign":
      return [node.target, node.value];
    case "delete":
      return [node.target];
    case "comprehension":
      return [
        ...node.clauses.flatMap((one) => ("test" in one ? [one.test] : [one.target, one.iterable])),
        node.element,
      ];
    case "defaulted":
      return [node.target, node.fallback];
    case "parts":
      return [...node.parts.flatMap(({ key, target }) => [key, target]), node.rest];
    case "if":
      return [node.test, ...node.yes, ...node.no];
    case "loop":
      return [
        node.each?.target,
        node.each?.iterable,
        node.test,
        ...node.body,
        ...(node.step ?? []),
        ...(node.otherwise ?? []),
      ];
    case "try":
      return [
        ...node.body,
        ...node.handlers.flatMap(({ catches, target, body }) => [catches, target, ...body]),
        ...(node.otherwise ?? []),
        ...node.last,
      ];
    case "with":
      return [node.manager, node.target, ...node.body];
    case "block":
      return [...node.body];
    case "exit":
    case "export":
      return [node.value];
  }
}
