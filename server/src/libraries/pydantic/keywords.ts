/** Builds and reshapes schemas that are written nowhere. */
import { derivedAt } from "../../values/derivation";
import { get, textOf } from "../../values/read";
import { type Span, textAt } from "../../values/source";
import { type Field, impliedList, impliedString, type ObjectValue, unknown, type Value } from "../../values/value";
import { code } from "../../wording/words";

export type Keywords = Readonly<Record<string, Value | string | number | boolean | undefined>>;

export const DEFINITIONS = "#/$defs/";

const HOLDS_SCHEMAS: ReadonlySet<string> = new Set([
  "items",
  "additionalProperties",
  "anyOf",
  "oneOf",
  "allOf",
  "prefixItems",
]);
const HOLDS_NAMED_SCHEMAS: ReadonlySet<string> = new Set(["properties", "$defs"]);

/** Models that share models can double at every level once they are written out in place. */
const MAX_INLINED = 2000;

export function schemaAt(at: Span, keywords: Keywords, open = false): ObjectValue {
  return withKeywords({ kind: "object", at, fields: new Map(), open }, keywords);
}

/** The schema of a type, whose findings name that type. */
export function schemaOfType(type: Span, keywords: Keywords, open = false): ObjectValue {
  const says = `Pydantic writes this part of the schema for ${code(textAt(type))}.`;
  return schemaAt(derivedAt(type, { says }), keywords, open);
}

/** A plain string, number or boolean takes the schema's own place. Undefined leaves a keyword as it is. */
export function withKeywords(schema: ObjectValue, keywords: Keywords): ObjectValue {
  const fields = new Map(schema.fields);
  for (const [key, value] of Object.entries(keywords)) {
    if (value !== undefined) fields.set(key, { keyAt: schema.at, value: valueAt(schema.at, value) });
  }
  return { ...schema, fields };
}

function valueAt(at: Span, value: Value | string | number | boolean): Value {
  if (typeof value === "string") return impliedString(value, at);
  if (typeof value === "number") return { kind: "number", at, value };
  return typeof value === "boolean" ? { kind: "boolean", at, value } : value;
}

export function without(schema: ObjectValue, ...keywords: readonly string[]): ObjectValue {
  return { ...schema, fields: new Map([...schema.fields].filter(([key]) => !keywords.includes(key))) };
}

export function mapFields(object: ObjectValue, transform: (value: Value, key: string) => Value): ObjectValue {
  const fields = [...object.fields].map(([key, field]): [string, Field] => [
    key,
    { ...field, value: transform(field.value, key) },
  ]);
  return { ...object, fields: new Map(fields) };
}

/** Transforms the schemas directly under this one. */
export function mapSubschemas(
  schema: ObjectValue,
  transform: (schema: ObjectValue, keyword: string) => Value,
): ObjectValue {
  return mapFields(schema, (value, keyword) => {
    const visit = (child: Value): Value =>
      child.kind === "object" ? transform(child, keyword) : child.kind === "choice" ? unknown(child.at) : child;
    if (HOLDS_NAMED_SCHEMAS.has(keyword)) return value.kind === "object" ? mapFields(value, visit) : visit(value);
    if (!HOLDS_SCHEMAS.has(keyword)) return value;
    if (value.kind !== "list") return visit(value);
    return {
      ...impliedList(value.at, []),
      open: value.open,
      items: value.items.map((item) => ({ when: item.when, value: visit(item.value) })),
    };
  });
}

/** `spares` names the keywords under which titles stay. */
export function withoutTitles(schema: ObjectValue, spares: (keyword: string) => boolean = () => false): ObjectValue {
  return mapSubschemas(without(schema, "title"), (child, keyword) =>
    spares(keyword) ? child : withoutTitles(child, spares),
  );
}

/** Writes each definition out where it is used. A reference that leads back into itself is left empty. */
export function inlineReferences(root: ObjectValue): { readonly schema: Value; readonly isRecursive: boolean } {
  let isRecursive = false;
  let inlined = 0;
  function inline(schema: ObjectValue, entered: readonly string[]): Value {
    const own = mapSubschemas(without(schema, "$ref", "$defs"), (child) => inline(child, entered));
    const reference = textOf(schema.fields.get("$ref")?.value);
    if (reference === undefined) return own;
    if (entered.includes(reference)) {
      isRecursive = true;
      return own;
    }
    const target = get(root, "$defs", reference.slice(DEFINITIONS.length));
    const resolved =
      target.kind === "object" && ++inlined <= MAX_INLINED ? inline(target, [...entered, reference]) : undefined;
    if (resolved?.kind !== "object") return unknown(schema.at);
    return { ...resolved, fields: new Map([...resolved.fields, ...own.fields]), open: resolved.open || own.open };
  }
  return { schema: inline(root, []), isRecursive };
}
