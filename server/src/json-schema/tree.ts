/** Walks a schema once for all rules. Only what stands in a schema's position is a schema, and only its keys are keywords. */

import { definitionOf } from "../requests/definition";
import type { Request, Tool } from "../requests/request";
import { type Guard, isSpeculative, together } from "../values/guard";
import { getOrCompute } from "../values/memo";
import { get, provenOptions } from "../values/read";
import type { Definite, ObjectValue, Value } from "../values/value";
import { fitsShape, SCHEMA_SHAPE, type Shape, shapeOf } from "./validation/dialect";

export interface SchemaNode {
  readonly object: ObjectValue;
  readonly when: Guard;
  /** Of a constant that is used in several places, the first. */
  readonly parent?: SchemaNode;
  /** The parent's keyword that holds it, and its name there. */
  readonly keyword?: string;
  readonly name?: string;
  /** It lies under `$defs` or `definitions`. */
  readonly isDefinition: boolean;
  /** The schemas that apply through it, which its definitions do not. */
  readonly children: SchemaNode[];
}

/** A value that JSON Schema does not allow in its place. */
export interface Fault {
  readonly node: SchemaNode;
  readonly keyword: string;
  /** Set where the value is one member of the keyword's list or map. */
  readonly member?: string;
  readonly value: Definite;
  readonly shape: Shape;
  readonly when: Guard;
}

export interface SchemaTree {
  readonly root: SchemaNode;
  /** Each schema object once, parents first. */
  readonly nodes: ReadonlyMap<Value, SchemaNode>;
  readonly faults: readonly Fault[];
  /** The values of the keywords that have a fault. */
  readonly faulty: ReadonlySet<Value>;
  /** A `$id` below the root changes what references mean. */
  readonly hasInnerId: boolean;
}

export interface ToolSchema {
  readonly tool: Tool;
  /** The object with the tool's `name` and `strict`. */
  readonly holder: Value;
  readonly tree: SchemaTree;
}

const schemasByTool = new WeakMap<Tool, readonly ToolSchema[]>();
const schemasByRequest = new WeakMap<Request, readonly ToolSchema[]>();
const unconditionalTrees = new WeakMap<ObjectValue, SchemaTree>();

export function schemasIn(request: Request): readonly ToolSchema[] {
  return getOrCompute(schemasByRequest, request, () => request.entries.flatMap(schemasOf));
}

/** One for each schema that the tool provably has on some path. */
export function schemasOf(tool: Tool): readonly ToolSchema[] {
  return getOrCompute(schemasByTool, tool, () => {
    const definition = definitionOf(tool);
    const schemas: ToolSchema[] = [];
    if (definition && !isSpeculative(tool.when)) {
      eachProven(definition.schema, tool.when, (value, when) => {
        if (value.kind === "object") schemas.push({ tool, holder: definition.holder, tree: treeOf(value, when) });
      });
    }
    return schemas;
  });
}

export function treeOf(root: ObjectValue, when: Guard): SchemaTree {
  if (when.length > 0) return walkSchema(root, when);
  return getOrCompute(unconditionalTrees, root, () => walkSchema(root, when));
}

/** `provenOptions` for a guard that is itself proven, without its cost on the common plain value. */
export function eachProven(value: Value, when: Guard, visit: (value: Definite, when: Guard) => void): void {
  if (value.kind !== "choice") visit(value, when);
  else for (const option of provenOptions(value, when)) visit(option.value, option.when);
}

/** The schema that a `$ref` points to, where that is in sight. */
export function resolveReference(tree: SchemaTree, reference: string): SchemaNode | undefined {
  if (tree.hasInnerId || !/^#(?:\/|$)/.test(reference)) return undefined;
  let target: Value | undefined = tree.root.object;
  for (const segment of reference.split("/").slice(1)) {
    if (!target) return undefined;
    const key = segment.replaceAll("~1", "/").replaceAll("~0", "~");
    const isFixedList: boolean =
      target.kind === "list" && !target.open && target.items.every(({ when }) => when.length === 0);
    target = target.kind === "list" && isFixedList ? target.items[Number(key)]?.value : get(target, key);
  }
  return target && tree.nodes.get(target);
}

function walkSchema(object: ObjectValue, when: Guard): SchemaTree {
  const root: SchemaNode = { object, when, isDefinition: false, children: [] };
  const nodes = new Map<Value, SchemaNode>().set(object, root);
  const faults: Fault[] = [];
  const faulty = new Set<Value>();
  let hasInnerId = false;

  function enter(parent: SchemaNode, keyword: string, name: string | undefined, value: Definite, when: Guard): void {
    if (value.kind !== "object") {
      if (!fitsShape(SCHEMA_SHAPE, value))
        faults.push({ node: parent, keyword, member: name, value, shape: SCHEMA_SHAPE, when });
      return;
    }
    const defines = keyword === "$defs" || keyword === "definitions";
    const isDefinition = defines || parent.isDefinition;
    const node = nodes.get(value) ?? { object: value, when, parent, keyword, name, isDefinition, children: [] };
    nodes.set(value, node);
    if (!defines && when.length === parent.when.length) parent.children.push(node);
  }

  function visit(node: SchemaNode, keyword: string, shape: Shape, value: Definite, when: Guard): void {
    if (!fitsShape(shape, value)) {
      // The SDK's types allow these two to be null at the root.
      const isTolerated =
        node === root && value.kind === "null" && (keyword === "properties" || keyword === "required");
      if (!isTolerated) faults.push({ node, keyword, value, shape, when });
      faulty.add(value);
    } else if (shape.holds === "schema") {
      enter(node, keyword, undefined, value, when);
    } else if (shape.holds === "map" && value.kind === "object") {
      for (const [name, field] of value.fields)
        eachProven(field.value, when, (member, both) => enter(node, keyword, name, member, both));
    } else if (shape.holds === "list" && value.kind === "list") {
      for (const [index, item] of value.items.entries()) {
        const present = together(when, item.when);
        if (present) eachProven(item.value, present, (member, both) => enter(node, keyword, `${index}`, member, both));
      }
    }
  }

  // A map's iterator also reaches the nodes that are added on the way.
  for (const node of nodes.values()) {
    // This is the hottest loop of the rules, and `forEach` makes no pair for each entry.
    node.object.fields.forEach(({ value }, keyword) => {
      const shape = shapeOf(keyword);
      if (!shape) return;
      hasInnerId ||= keyword === "$id" && node !== root;
      if (value.kind !== "choice") visit(node, keyword, shape, value, node.when);
      else for (const option of provenOptions(value, node.when)) visit(node, keyword, shape, option.value, option.when);
    });
  }
  return { root, nodes, faults, faulty, hasInnerId };
}
