/** The names and imports through which code may write, told without running it. */
import { addTo } from "../values/group";
import { getOrCompute } from "../values/memo";
import type { Import, Pattern } from "./program";
import { leavesOf, namesBoundBy, type ProgramNode, targetsOf, walkProgram } from "./walk";

export interface Uses {
  /** By name. */
  readonly accesses: ReadonlyMap<string, readonly Access[]>;
  /** Each with the name that it is bound to, where it is bound to one. */
  readonly imports: ReadonlyMap<Import, string | undefined>;
  /** The names that it may bind anew, as opposed to declaring them. */
  readonly assigned: ReadonlySet<string>;
}

/** A name and the members that are taken from it in turn, as far as they are spelled out. */
export interface Access {
  readonly keys: readonly string[];
  /** The last member is assigned or deleted. */
  readonly isAssigned: boolean;
}

/** Each pass, and each entry that imports a module, leaves out the same functions and loops. */
const byNode = new WeakMap<ProgramNode, Uses>();

/** With `isShallow`, the functions inside the code are left out. */
export function usesIn(roots: readonly ProgramNode[], { isShallow = false } = {}): Uses {
  const only = roots.length === 1 && !isShallow ? roots[0] : undefined;
  return only ? getOrCompute(byNode, only, () => gather(roots, false)) : gather(roots, isShallow);
}

function gather(roots: readonly ProgramNode[], isShallow: boolean): Uses {
  const accesses = new Map<string, Access[]>();
  const imports = new Map<Import, string | undefined>();
  const assigned = new Set<string>();
  const targets = new Set<ProgramNode>();
  walkProgram(roots, (node) => {
    const patterns = node.kind === "assign" || node.kind === "delete" ? [node.target] : targetsOf(node);
    for (const pattern of patterns) for (const leaf of leavesOf(pattern)) targets.add(leaf);
    for (const pattern of reboundBy(node)) for (const name of namesBoundBy(pattern)) assigned.add(name);
    if (node.kind === "import") imports.set(node, undefined);
    // Binding an import is no use of it.
    if (node.kind === "assign" && node.value.kind === "import" && node.target.kind === "name") {
      imports.set(node.value, node.target.name);
      return false;
    }
    const keys: string[] = [];
    let root = node;
    while (root.kind === "member" && root.key.kind === "constant" && root.key.value.kind === "string") {
      keys.unshift(root.key.value.value);
      root = root.object;
    }
    if (root.kind === "name") addTo(accesses, root.name, { keys, isAssigned: keys.length > 0 && targets.has(node) });
    return root.kind !== "name" && !(isShallow && node.kind === "function");
  });
  return { accesses, imports, assigned };
}

function reboundBy(node: ProgramNode): readonly Pattern[] {
  switch (node.kind) {
    case "assign":
      return node.scope === "const" || node.scope === "block" ? [] : [node.target];
    case "loop":
      return node.each && node.each.scope !== "block" ? [node.each.target] : [];
    case "delete":
    case "with":
      return node.target ? [node.target] : [];
    case "unread":
      return node.rebinds ? node.parts : [];
    default:
      return [];
  }
}
