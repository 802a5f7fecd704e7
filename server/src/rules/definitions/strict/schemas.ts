import type { Fix } from "../../../fixes/fix";
import { removeKey } from "../../../fixes/plain";
import { type SchemaNode, type SchemaTree, schemasIn, type ToolSchema, treeOf } from "../../../json-schema/tree";
import type { Request, Tool } from "../../../requests/request";
import { type Guard, together } from "../../../values/guard";
import { getOrCompute } from "../../../values/memo";
import { get, proven } from "../../../values/read";

export interface StrictSchema extends Omit<ToolSchema, "tool"> {
  /** Absent for the schema of `output_config.format`, which has the same limits. */
  readonly tool?: Tool;
  /** The conditions under which the tool is strict. */
  readonly when: Guard;
  /** The schemas that strict mode compiles, each under the conditions of both. */
  readonly nodes: readonly SchemaNode[];
}

/** What lies under any other keyword goes when that keyword does, so it is not a mistake of its own. */
const COMPILED = new Set(["properties", "items", "prefixItems", "anyOf", "oneOf", "allOf", "$defs", "definitions"]);

const byRequest = new WeakMap<Request, readonly StrictSchema[]>();

export function strictSchemasIn(request: Request): readonly StrictSchema[] {
  return getOrCompute(byRequest, request, () => [...outputSchemas(request), ...toolSchemas(request)]);
}

function outputSchemas({ body, exact }: Request): StrictSchema[] {
  return (exact ? proven("object", get(body, "output_config", "format")) : []).flatMap((format) =>
    proven("object", get(format.value, "schema"), format.when).map(({ value, when }) => {
      const tree = treeOf(value, when);
      return { holder: format.value, tree, when, nodes: compiledNodes(tree, when) };
    }),
  );
}

function toolSchemas(request: Request): StrictSchema[] {
  return schemasIn(request)
    .filter(({ holder }) => holder.kind === "object" && holder.fields.has("strict"))
    .flatMap((schema) =>
      proven("boolean", get(schema.holder, "strict"), schema.tree.root.when)
        .filter(({ value }) => value.value)
        .map(({ when }) => ({ ...schema, when, nodes: compiledNodes(schema.tree, when) })),
    );
}

export function turnStrictOff({ tool, holder }: StrictSchema): Fix[] {
  if (!tool || holder.kind !== "object") return [];
  const caveat = "The tool's input is then no longer certain to fit its schema.";
  return [removeKey(holder, "strict", caveat)];
}

function compiledNodes(tree: SchemaTree, strict: Guard): SchemaNode[] {
  const compiled = new Set<SchemaNode>();
  const nodes: SchemaNode[] = [];
  for (const node of tree.nodes.values()) {
    if (node.parent && !(compiled.has(node.parent) && COMPILED.has(node.keyword ?? ""))) continue;
    compiled.add(node);
    const when = together(strict, node.when);
    if (when) nodes.push({ ...node, when });
  }
  return nodes;
}
