/** Tools in the format of the Model Context Protocol. */
import { mapOptions } from "../values/choice";
import { get, membersOf } from "../values/read";
import type { Span } from "../values/source";
import { impliedObject, type ObjectValue, type Value } from "../values/value";

/** Of an MCP tool, Claude is sent the name, the description and the input schema. */
export function sentMcpTool(at: Span, name: Value, description: Value, schema: Value): ObjectValue {
  return impliedObject(at, { name, description, input_schema: schema });
}

/** An entry of a `tools/list` reply, as Claude is sent it. */
export function mcpTool(entry: Value): Value {
  if (entry.kind !== "object" || !entry.fields.has("inputSchema")) return entry;
  return sentMcpTool(entry.at, get(entry, "name"), get(entry, "description"), get(entry, "inputSchema"));
}

/** A list with `convert` applied to each of its members. */
export function mapTools(tools: Value, convert: (entry: Value) => Value): Value {
  return mapOptions(tools, (list) =>
    list.kind === "list"
      ? { ...list, items: list.items.map((item) => ({ ...item, value: mapOptions(item.value, convert) })) }
      : list,
  );
}

/** Every member that is in sight has a name and an `inputSchema`. */
export function isMcpToolList(list: Value): boolean {
  const entries = membersOf(list).members.flatMap(({ value }) => (value.kind === "object" ? [value] : []));
  return entries.length > 0 && entries.every(({ fields }) => fields.has("name") && fields.has("inputSchema"));
}
