import { get } from "../values/read";
import type { Value } from "../values/value";
import type { Tool } from "./request";
import { isForeignFormat } from "./tool-fields";
import { isOpenAiShaped } from "./tools";

export interface Definition {
  /** The object with `name`, `description` and `strict`. */
  readonly holder: Value;
  readonly schema: Value;
}

/**
 * Where a tool of the user's own is defined. One in another format is read as it will be once converted, so that its
 * other mistakes show at once and the conversion brings no new one.
 */
export function definitionOf(tool: Tool): Definition | undefined {
  const { object } = tool;
  if (tool.kind === "custom" && object.fields.has("input_schema"))
    return { holder: object, schema: get(object, "input_schema") };
  if (tool.spec) return undefined;
  if (!isForeignFormat(tool) && !isOpenAiShaped(tool))
    return tool.kind === "custom" ? { holder: object, schema: get(object, "input_schema") } : undefined;
  if (tool.form !== "wire") return undefined;
  const holder = [get(object, "function"), get(object, "toolSpec")].find(({ kind }) => kind === "object") ?? object;
  const key = SCHEMA_KEYS.find((name) => holder.kind === "object" && holder.fields.has(name)) ?? "input_schema";
  return { holder, schema: object.fields.has("toolSpec") ? get(holder, key, "json") : get(holder, key) };
}

/** What each format calls the schema. */
export const SCHEMA_KEYS: readonly string[] = ["input_schema", "inputSchema", "parameters"];
