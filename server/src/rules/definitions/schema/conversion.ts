/** Converts tools of other formats, keeping the user's expressions as they are written. */
import type { Catalog } from "../../../catalog/types";
import type { Fix } from "../../../fixes/fix";
import { lacks, verbatimOf } from "../../../json-schema/keywords";
import { SCHEMA_KEYS } from "../../../requests/definition";
import type { Tool } from "../../../requests/request";
import { fieldsOf } from "../../../requests/tool-fields";
import { get } from "../../../values/read";
import { contains } from "../../../values/source";
import type { Change, ObjectValue, Value, Written } from "../../../values/value";
import { listOf } from "../../../wording/words";

const TITLE = "Convert it to Claude's format";
const EMPTY_SCHEMA: Written = { type: "object", properties: {} };

/** For a tool whose fields are at its top level already. */
export function convertInPlace(tool: Tool, catalog: Catalog): Fix | undefined {
  const { object } = tool;
  const schemaKey = SCHEMA_KEYS.find((key) => object.fields.has(key));
  if (!schemaKey && object.open) return undefined;
  const isKept = (key: string): boolean =>
    key === schemaKey || key === "type" || Object.hasOwn(catalog.customToolFields, key);
  const dropped = [...object.fields.keys()].filter((key) => !isKept(key));
  const removed = tool.type?.value === "function" ? ["type", ...dropped] : dropped;
  const changes = removed.map((key): Change => ({ op: "unset", object, key }));
  if (!schemaKey) changes.push({ op: "set", object, key: "input_schema", value: EMPTY_SCHEMA });
  else if (schemaKey !== "input_schema") changes.push({ op: "rename", object, key: schemaKey, to: "input_schema" });
  return { title: TITLE, changes, caveat: caveatFor(tool, dropped) };
}

/** For a tool whose fields are inside `function` or `toolSpec`. */
export function unwrap(tool: Tool, wrapperKey: string, catalog: Catalog): Fix | undefined {
  const { object, spec } = tool;
  const inner = get(object, wrapperKey);
  if (object.open || !isWrittenInside(inner, object)) return undefined;
  const accepted = spec ? fieldsOf(tool, catalog) : catalog.customToolFields;
  // Gateways take the options of a built-in tool as its `parameters`.
  const options = spec && get(inner, "parameters");
  const sources = [object, inner, ...(options && isWrittenInside(options, inner) ? [options] : [])];
  const converted: Record<string, Written> = {};
  const dropped: string[] = [];
  for (const source of sources) {
    for (const [key, { value }] of source.fields) {
      if (lacks(source, key) || sources.some((other) => other === value) || (key === "type" && !spec)) continue;
      const target = !spec && SCHEMA_KEYS.includes(key) ? "input_schema" : key;
      if (!Object.hasOwn(accepted ?? {}, target) && !(key === "type" && source === object)) {
        dropped.push(key);
        continue;
      }
      const isBoxed = wrapperKey === "toolSpec" && target === "input_schema";
      const expression = isBoxed
        ? isWrittenInside(value, source) && verbatimOf(value, "json")
        : verbatimOf(source, key);
      if (!expression) return undefined;
      converted[target] = expression;
    }
  }
  if (!spec) converted.input_schema ??= EMPTY_SCHEMA;
  // The fields of the definition lead, as they do in the docs.
  const leading = ["type", "name", "description", "input_schema"].filter((key) => key in converted);
  const value = Object.assign(Object.fromEntries(leading.map((key) => [key, null])), converted);
  return { title: TITLE, changes: [{ op: "replace", target: object, value }], caveat: caveatFor(tool, dropped) };
}

function isWrittenInside(value: Value, outer: ObjectValue): value is ObjectValue {
  return value.kind === "object" && !value.open && contains(outer.at, value.at.file, value.at.start);
}

function caveatFor({ object }: Tool, dropped: readonly string[]): string | undefined {
  if (dropped.length > 0) return `It drops ${listOf(dropped)}, which the API does not take.`;
  const isData = object.at.file.language === "json" || object.at.file.language === "jsonl";
  return isData ? undefined : "Other code that reads this definition must expect the new keys.";
}
