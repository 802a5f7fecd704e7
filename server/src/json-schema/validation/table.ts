/**
 * Rewrites a schema for the validator, as a flat table in which every subschema is a `$ref` to a row. It holds only
 * what can be decided for one instance, so it accepts everything that the real schema might.
 */
import type { Schema } from "@cfworker/json-schema";
import { get, isTrue } from "../../values/read";
import type { Json, ObjectValue, Value } from "../../values/value";
import { isKnown, lacks } from "../keywords";
import { resolveReference, type SchemaTree } from "../tree";
import { shapeOf } from "./dialect";
import { exactJson, type Instance } from "./instance";
import { matches } from "./patterns";

export interface Table {
  /** The root is first. A row's `format` holds its `pattern`, which the validator would run on a backtracking engine. */
  readonly rows: readonly Schema[];
  /** Nothing was left out. */
  readonly isExact: boolean;
}

/** A looser subschema or a smaller instance can make these fail, so they need everything known. */
const EXACT_ONLY = new Set(["not", "if", "then", "else", "unevaluatedProperties", "unevaluatedItems", "maxContains"]);

/** These can fail for what a partial instance leaves out. */
const WHOLE_INSTANCE_ONLY = new Set([
  "minProperties",
  "dependentRequired",
  "minItems",
  "prefixItems",
  "contains",
  "minContains",
  "uniqueItems",
]);

const PLAIN = new Set([
  ...["type", "enum", "const", "required", "dependentRequired", "minProperties", "maxProperties"],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf", "minLength", "maxLength"],
  ...["minItems", "maxItems", "uniqueItems", "minContains", "maxContains"],
]);

const UNFOLLOWED = new Set(["$dynamicRef", "$recursiveRef", "dependencies"]);
const UNAPPLIED = new Set(["$defs", "definitions", "contentSchema"]);

/** Each of these applies to what the listed keywords leave over, so it needs them in full. */
const DEPENDS_ON: ReadonlyMap<string, readonly string[]> = new Map([
  ["additionalProperties", ["properties", "patternProperties"]],
  ["items", ["prefixItems"]],
  ["contains", ["minContains"]],
]);

const MAX_PATTERN_TESTS = 2000;

/** With `assumeExact`, the table is of use only if it comes back exact. */
export function tableOf(tree: SchemaTree, instance: Instance, assumeExact: boolean): Table {
  const indexes = new Map<Value, number>().set(tree.root.object, 0);
  let isExact = !instance.isPartial;
  let patternTests = 0;

  function link(schema: Value | undefined): Schema | boolean {
    if (schema?.kind === "boolean" && schema.value) return true;
    if (!schema || (schema.kind !== "boolean" && !tree.nodes.has(schema))) {
      isExact = false;
      return true;
    }
    const index = indexes.get(schema) ?? indexes.size;
    indexes.set(schema, index);
    return { $ref: `${index}` };
  }

  /** Each pattern becomes the list of the instance's keys that it matches. */
  function spellOut(patterns: ObjectValue): Schema | undefined {
    const keys = [...keysIn(instance.json)];
    const entries: [string, Schema | boolean][] = [];
    for (const [pattern, field] of patterns.fields) {
      patternTests += keys.length;
      if (patternTests > MAX_PATTERN_TESTS) return undefined;
      const verdicts = keys.map((key) => matches(pattern, key));
      if (verdicts.includes(undefined) || !isKnown(field.value)) return undefined;
      const literals = keys
        .filter((_, index) => verdicts[index])
        .map((key) => `^${key.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")}$`);
      entries.push([[...literals, `(?!)${entries.length}`].join("|"), link(field.value)]);
    }
    return Object.fromEntries(entries);
  }

  function convertPlain(keyword: string, value: Value): Json | undefined {
    const json = exactJson(value);
    if (!instance.isPartial || json === undefined) return json;
    if (keyword === "required")
      return instance.isOpen ? undefined : (json as string[]).filter((name) => !instance.unknownKeys.has(name));
    const compared = keyword === "enum" ? (json as Json[]) : keyword === "const" ? [json] : [];
    return compared.some((one) => typeof one === "object" && one !== null) ? undefined : json;
  }

  /** Undefined where the keyword cannot be decided. */
  function convert(keyword: string, value: Value): unknown {
    const isBarred =
      (!assumeExact && EXACT_ONLY.has(keyword)) || (instance.isPartial && WHOLE_INSTANCE_ONLY.has(keyword));
    if (isBarred || !isKnown(value) || tree.faulty.has(value) || UNFOLLOWED.has(keyword)) return undefined;
    if (PLAIN.has(keyword)) return convertPlain(keyword, value);
    if (value.kind === "string") {
      if (keyword === "pattern") return `/${value.value}`;
      const target = link(resolveReference(tree, value.value)?.object);
      return typeof target === "object" ? target.$ref : undefined;
    }
    if (shapeOf(keyword)?.holds === "schema") return link(value);
    if (value.kind === "list")
      return value.open || value.items.some(({ when }) => when.length > 0)
        ? undefined
        : value.items.map((item) => link(item.value));
    if (value.kind !== "object") return undefined;
    if (keyword === "patternProperties") return spellOut(value);
    isExact &&= !value.open;
    const fields = [...value.fields].filter(([, field]) => field.value.kind !== "absent");
    return Object.fromEntries(fields.map(([name, field]) => [name, link(field.value)]));
  }

  function toRow(object: ObjectValue): Schema {
    const row: Schema = {};
    isExact &&= !object.open;
    for (const [keyword, { value }] of object.fields) {
      if (value.kind === "absent" || !isAssertion(keyword)) continue;
      const converted = convert(keyword, value);
      const key = keyword === "pattern" ? "format" : keyword === "oneOf" && !assumeExact ? "anyOf" : keyword;
      if (converted === undefined) isExact = false;
      else row[key] = converted;
    }
    for (const [keyword, others] of DEPENDS_ON) {
      if (!(keyword in row)) continue;
      const isWhole = (other: string): boolean => {
        const value = get(object, other);
        return lacks(object, other) || (other in row && !(value.kind === "object" && value.open));
      };
      if (!others.every(isWhole)) delete row[keyword];
    }
    // Nothing says whether the API honours OpenAPI's `nullable` here.
    if (row.type && object.fields.has("nullable") && isTrue(get(object, "nullable"))) {
      row.type = [row.type, "null" as const].flat();
      isExact = false;
    }
    return row;
  }

  const rows: Schema[] = [];
  // A map's iterator also reaches the schemas that are linked on the way.
  for (const schema of indexes.keys()) rows.push(schema.kind === "object" ? toRow(schema) : { enum: [] });
  return { rows, isExact };
}

function isAssertion(keyword: string): boolean {
  if (PLAIN.has(keyword) || UNFOLLOWED.has(keyword) || keyword === "$ref" || keyword === "pattern") return true;
  return shapeOf(keyword)?.holds !== undefined && !UNAPPLIED.has(keyword);
}

function keysIn(json: Json, keys: Set<string> = new Set()): Set<string> {
  if (typeof json !== "object" || json === null) return keys;
  for (const [key, part] of Object.entries(json)) keysIn(part, Array.isArray(json) ? keys : keys.add(key));
  return keys;
}
