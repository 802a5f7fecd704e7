/** The Python SDK's `transform_schema`, which rewrites a schema into what strict mode takes. */
import { get, textOf } from "../../values/read";
import { impliedObject, impliedString, type ObjectValue, unknown, type Value } from "../../values/value";
import { mapSubschemas, withKeywords, without } from "../pydantic/keywords";
import { roughly } from "../python/docstrings";

const KEPT_FORMATS = ["date-time", "time", "date", "duration", "email", "hostname", "uri", "ipv4", "ipv6", "uuid"];
const KEPT_EVERYWHERE = ["$defs", "type", "anyOf", "oneOf", "allOf", "enum", "description", "title"];

export function transformSchema(schema: Value): Value {
  if (schema.kind !== "object" || schema.open) return unknown(schema.at);
  // Fixes to the result would edit the schema that went in.
  const source: ObjectValue = { kind: "object", at: schema.at, fields: schema.fields, open: false };
  if (source.fields.has("$ref")) return mapSubschemas(only(source, ["$defs", "$ref"]), transformSchema);
  const type = get(source, "type");
  const unions = ["anyOf", "oneOf", "allOf"].filter((keyword) => source.fields.has(keyword));
  const isReadable = unions.length === 0 ? type.kind === "string" : unions.length === 1 && type.kind === "absent";
  const kept = isReadable ? keptFor(source) : undefined;
  if (!kept) return unknown(schema.at);

  const isObject = textOf(type) === "object";
  const result = mapSubschemas(only(source, [...KEPT_EVERYWHERE, ...kept]), transformSchema);
  const isNoted = [...source.fields.keys()].some(
    (key) => !result.fields.has(key) && !(isObject && key === "additionalProperties"),
  );
  const description = source.fields.get("description")?.value;
  return withKeywords(without(result, "oneOf"), {
    anyOf: result.fields.get("oneOf")?.value,
    properties: isObject && !result.fields.has("properties") ? impliedObject(source.at, {}) : undefined,
    additionalProperties: isObject ? false : undefined,
    // What it takes out, it appends to the description.
    description: isNoted ? roughly(description ?? impliedString("", source.at)) : undefined,
  });
}

/** Undefined where a value that we do not know decides it. */
function keptFor(schema: ObjectValue): string[] | undefined {
  const format = get(schema, "format");
  const least = get(schema, "minItems");
  switch (textOf(get(schema, "type"))) {
    case "object":
      return ["properties", "required"];
    case "string":
      if (format.kind !== "string") return format.kind === "absent" ? [] : undefined;
      return KEPT_FORMATS.includes(format.value) ? ["format"] : [];
    case "array":
      if (least.kind !== "number") return least.kind === "absent" ? ["items"] : undefined;
      return least.value <= 1 ? ["items", "minItems"] : ["items"];
    default:
      return [];
  }
}

function only(schema: ObjectValue, keywords: readonly string[]): ObjectValue {
  return { ...schema, fields: new Map([...schema.fields].filter(([key]) => keywords.includes(key))) };
}
