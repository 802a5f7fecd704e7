import type { Json } from "../../../values/value";
import { customTool } from "../../examples";

/** For the rules' docs. Every property is required unless `required` says otherwise. */
export function closedObject(
  properties: Readonly<Record<string, Json>>,
  required: readonly string[] = Object.keys(properties),
): Json {
  return { type: "object", properties, required, additionalProperties: false };
}

export function strictTool(
  properties: Readonly<Record<string, Json>>,
  required?: readonly string[],
  name = "book_table",
): Json {
  return customTool(name, { strict: true, input_schema: closedObject(properties, required) });
}

/** Optional string properties. */
export function manyProperties(count: number): Record<string, Json> {
  return Object.fromEntries(Array.from({ length: count }, (_, index) => [`note_${index + 1}`, { type: "string" }]));
}
