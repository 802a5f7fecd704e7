/** Reads a schema for what to propose. It may offer too much, so what is inserted unasked is validated afterwards. */
import { typesOf } from "../../json-schema/keywords";
import { resolveReference, type SchemaTree } from "../../json-schema/tree";
import { exactJson } from "../../json-schema/validation/instance";
import { addTo } from "../../values/group";
import { get, membersOf, stringsOf, textOf } from "../../values/read";
import type { Json, Value } from "../../values/value";

/** The schemas that apply to one value, with references and combinators followed. */
export type Outline = readonly Value[];

export function outlineOf(tree: SchemaTree, schemas: readonly Value[], branches: "all" | "first"): Outline {
  const parts = new Set(schemas.filter(({ kind }) => kind === "object"));
  // A set's iterator also reaches the parts that are added on the way.
  for (const part of parts) {
    const target = resolveReference(tree, textOf(get(part, "$ref")) ?? "");
    const alternatives = [...itemsOf(part, "anyOf"), ...itemsOf(part, "oneOf")];
    const first = alternatives.filter((branch) => typesOf(branch)?.join() !== "null").slice(0, 1);
    for (const next of [target?.object, ...itemsOf(part, "allOf"), ...(branches === "all" ? alternatives : first)])
      if (next?.kind === "object") parts.add(next);
  }
  return [...parts];
}

export function propertiesOf(outline: Outline): Map<string, Value[]> {
  const properties = new Map<string, Value[]>();
  for (const part of outline) {
    const map = get(part, "properties");
    for (const [name, { value }] of map.kind === "object" ? map.fields : []) {
      const isForbidden = value.kind === "absent" || (value.kind === "boolean" && !value.value);
      if (!isForbidden) addTo(properties, name, value);
    }
  }
  return properties;
}

export function requiredIn(outline: Outline): Set<string> {
  return new Set(outline.flatMap((part) => stringsOf(get(part, "required")) ?? []));
}

export function propertySchemas(outline: Outline, name: string): Value[] {
  return propertiesOf(outline).get(name) ?? outline.map((part) => get(part, "additionalProperties"));
}

export function itemSchemas(outline: Outline, index: number): Value[] {
  return outline.map((part) => itemsOf(part, "prefixItems")[index] ?? get(part, "items"));
}

export function typesIn(outline: Outline): string[] {
  return [...new Set(outline.flatMap((part) => typesOf(part) ?? []))];
}

/** The values of `const` and `enum`. */
export function listedValues(outline: Outline): Json[] {
  const values = outline.flatMap((part) => [get(part, "const"), ...itemsOf(part, "enum")]);
  return values.map(exactJson).filter((json) => json !== undefined);
}

/** The first known value of a keyword. */
export function keywordIn(outline: Outline, keyword: string): Json | undefined {
  return outline.map((part) => exactJson(get(part, keyword))).find((json) => json !== undefined);
}

export function itemsOf(schema: Value, keyword: string): Value[] {
  return membersOf(get(schema, keyword)).members.map(({ value }) => value);
}
