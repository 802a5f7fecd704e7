import { type Guard, together } from "../values/guard";
import { get } from "../values/read";
import type { StringValue } from "../values/value";
import { resolveReference, type SchemaNode, type SchemaTree } from "./tree";

export interface Cycle {
  /** The `$ref` that closes it. */
  readonly reference: StringValue;
  readonly passesDefinitions: boolean;
  readonly when: Guard;
}

export interface Reach {
  /** The schemas that the root applies, by itself or through references. */
  readonly reached: ReadonlySet<SchemaNode>;
  readonly cycles: readonly Cycle[];
}

interface Step {
  readonly node: SchemaNode;
  readonly when: Guard;
  /** The latest reference on the way here. */
  readonly link?: Omit<Cycle, "when">;
  readonly isLeaving?: boolean;
}

/** Follows references from the root. It keeps its own stack, since a chain of references can be of any length. */
export function reachOf(tree: SchemaTree): Reach {
  const reached = new Set<SchemaNode>();
  const onPath = new Set<SchemaNode>();
  const cycles: Cycle[] = [];
  const pending: Step[] = [{ node: tree.root, when: tree.root.when }];
  for (let step = pending.pop(); step; step = pending.pop()) {
    const { node, link } = step;
    if (step.isLeaving) {
      onPath.delete(node);
      continue;
    }
    const when = together(step.when, node.when);
    if (when && link && onPath.has(node)) cycles.push({ ...link, when });
    if (!when || reached.has(node)) continue;
    reached.add(node);
    onPath.add(node);
    pending.push({ node, when, isLeaving: true });
    for (const child of node.children.toReversed()) pending.push({ node: child, when, link });
    const reference = get(node.object, "$ref");
    if (reference.kind !== "string") continue;
    const target = resolveReference(tree, reference.value);
    if (target)
      pending.push({
        node: target,
        when,
        link: { reference, passesDefinitions: node.isDefinition || target.isDefinition },
      });
  }
  return { reached, cycles };
}
