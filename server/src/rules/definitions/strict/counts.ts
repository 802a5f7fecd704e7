/** Counts what strict mode limits. A schema that is used in several places counts once, so these are lower bounds. */

import { reachOf } from "../../../json-schema/cycles";
import { requiredNames, typesOf } from "../../../json-schema/keywords";
import type { SchemaTree } from "../../../json-schema/tree";
import type { Request } from "../../../requests/request";
import { type Guard, together } from "../../../values/guard";
import { getOrCompute } from "../../../values/memo";
import { get, proven } from "../../../values/read";
import type { Span } from "../../../values/source";
import { type StrictSchema, strictSchemasIn } from "./schemas";

export interface Counted {
  readonly at: Span;
  readonly when: Guard;
}

export interface Counts {
  readonly schema: StrictSchema;
  readonly optionalProperties: readonly Counted[];
  readonly unions: readonly Counted[];
}

export const COUNTED_KINDS = [
  ["optionalProperties", "optional properties"],
  ["unions", "properties with `anyOf` or a list of types"],
] as const;

const byRequest = new WeakMap<Request, readonly Counts[]>();

/** One for each strict schema in `tools`, and for the output format beside them. */
export function countsIn(request: Request): readonly Counts[] {
  return getOrCompute(byRequest, request, () => countRequest(request));
}

function countRequest(request: Request): Counts[] {
  const declared = new Set(request.tools);
  return strictSchemasIn(request)
    .filter(({ tool }) => !tool || declared.has(tool))
    .map((schema) => ({ ...countSchema(schema.tree, schema.when), schema }));
}

function countSchema(tree: SchemaTree, strict: Guard): Omit<Counts, "schema"> {
  const optionalProperties: Counted[] = [];
  const unions: Counted[] = [];
  for (const node of reachOf(tree).reached) {
    const properties = get(node.object, "properties");
    const given = together(strict, node.when);
    if (properties.kind !== "object" || !given) continue;
    const required = requiredNames(node.object);
    for (const [name, field] of properties.fields) {
      for (const { value, when } of proven("object", field.value, given)) {
        if (required && !required.has(name)) optionalProperties.push({ at: field.keyAt, when });
        if (get(value, "anyOf").kind === "list" || (typesOf(value)?.length ?? 0) > 1)
          unions.push({ at: field.keyAt, when });
      }
    }
  }
  return { optionalProperties, unions };
}
