import type { Fix } from "../../../fixes/fix";
import { type SchemaNode, type SchemaTree, schemasIn, type ToolSchema } from "../../../json-schema/tree";
import type { Request } from "../../../requests/request";
import { type Guard, together } from "../../../values/guard";
import { getOrCompute } from "../../../values/memo";
import { get, proven } from "../../../values/read";

export interface StrictSchema extends ToolSchema {
  /** The conditions under which the tool is strict. */
  readonly when: Guard;
  /** The schemas that strict mode compiles, each under the conditions of both. */
  readonly nodes: readonly SchemaNode[];
}

/** What lies under any other keyword goes when that keyword does, so it is not a mistake of its own. */
const COMPILED = new Set(["properties", "items", "prefixItems", "anyOf", "oneOf", "allOf", "$defs", "definitions"]);

const byRequest = new WeakMap<Request, readonly StrictSchema[]>();

export function strictSchemasIn(request: Request): readonly StrictSchema[] {
  return getOrCompute(byRequest, request, () =>
    schemasIn(request)
      .filter(({ holder }) => holder.kind === "object" && holder.fields.has("strict"))
      .flatMap((schema) =>
        proven("boolean", get(schema.holder, "strict"), schema.tree.root.when)
          .filter(({ value }) => value.value)
          .map(({ when }) => ({ ...schema, when, nodes: compiledNodes(schema.tree, when) })),
      ),
  );
}

export function turnStrictOff({ holder }: ToolSchema): Fix[] {
  if (holder.kind !== "object") return [];
  const caveat = "The tool's input is then no longer certain to fit its schema.";
  return [{ title: "Remove `strict`", changes: [{ op: "unset", object: holder, key: "strict" }], caveat }];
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
