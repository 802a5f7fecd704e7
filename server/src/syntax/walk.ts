/** Goes through the common program without evaluating it. */
import { addTo } from "../values/group";
import type { ClassExpression, Import, NamedMember, Pattern, Statement } from "./program";

export type ProgramNode = Statement | Pattern;

/** Visits each node under `roots`, parents first. Returning false skips what lies under a node. */
export function walkProgram(roots: readonly ProgramNode[], visit: (node: ProgramNode) => boolean | undefined): void {
  const pending = roots.toReversed();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (visit(node) !== false) for (const child of childrenOf(node).reverse()) if (child) pending.push(child);
  }
}

/** The names that the code, or a function inside it, may bind anew, as opposed to declaring them. */
export function namesAssignedIn(roots: readonly ProgramNode[]): Set<string> {
  const names = new Set<string>();
  const write = (target: Pattern): void => {
    for (const name of namesBoundBy(target)) names.add(name);
  };
  walkProgram(roots, (node) => {
    if (node.kind === "delete") write(node.target);
    else if (node.kind === "assign" && node.scope !== "const" && node.scope !== "block") write(node.target);
    else if (node.kind === "loop" && node.each && node.each.scope !== "block") write(node.each.target);
    else if (node.kind === "with" && node.target) write(node.target);
    else if (node.kind === "unread" && node.rebinds) node.parts.forEach(write);
    return true;
  });
  return names;
}

/** A name and the members that are taken from it in turn, as far as they are spelled out. */
export interface Access {
  readonly keys: readonly string[];
  /** The last member is assigned or deleted. */
  readonly isAssigned: boolean;
}

/** By name. With `isShallow`, the functions inside the code are left out. */
export function accessesIn(roots: readonly ProgramNode[], { isShallow = false } = {}): Map<string, Access[]> {
  const accesses = new Map<string, Access[]>();
  const assigned = new Set<ProgramNode>();
  walkProgram(roots, (node) => {
    const patterns = node.kind === "assign" || node.kind === "delete" ? [node.target] : targetsOf(node);
    for (const target of patterns.flatMap(leavesOf)) assigned.add(target);
    // Binding an import is no use of it.
    if (node.kind === "assign" && node.value.kind === "import" && node.target.kind === "name") return false;
    const keys: string[] = [];
    let root = node;
    for (
      ;
      root.kind === "member" && root.key.kind === "constant" && root.key.value.kind === "string";
      root = root.object
    )
      keys.unshift(root.key.value.value);
    if (root.kind === "name") addTo(accesses, root.name, { keys, isAssigned: keys.length > 0 && assigned.has(node) });
    return root.kind !== "name" && !(isShallow && node.kind === "function");
  });
  return accesses;
}

/** Each with the name that it is bound to, where it is bound to one. */
export function importsIn(roots: readonly ProgramNode[]): Map<Import, string | undefined> {
  const imports = new Map<Import, string | undefined>();
  walkProgram(roots, (node) => {
    if (node.kind === "import" && !imports.has(node)) imports.set(node, undefined);
    if (node.kind === "assign" && node.value.kind === "import" && node.target.kind === "name")
      imports.set(node.value, node.target.name);
    return true;
  });
  return imports;
}

export function namedMembersOf(expression: ClassExpression): NamedMember[] {
  return expression.read().members.filter((member) => member.place !== "body");
}

export function namesBoundBy(target: Pattern): string[] {
  return target.kind === "name"
    ? [target.name]
    : leavesOf(target).flatMap((leaf) => (leaf.kind === "name" ? [leaf.name] : []));
}

function leavesOf(target: Pattern): Pattern[] {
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
