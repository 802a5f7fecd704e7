/** Reads keywords of one schema object. */
import type { Guard } from "../values/guard";
import { get, provenOptions, stringsOf } from "../values/read";
import { type Definite, type ObjectValue, type Option, type Value, Verbatim } from "../values/value";

/** The values that a key is provably sent with. An unknown one may be undefined, so it is not among them. */
export function sentValues(object: ObjectValue, key: string, when: Guard): Option[] {
  const field = object.fields.get(key);
  return field ? provenOptions(field.value, when).filter(({ value }) => isKnown(value)) : [];
}

export function isKnown(value: Value): value is Definite {
  return value.kind !== "unknown" && value.kind !== "absent" && value.kind !== "choice";
}

export function lacks(object: ObjectValue, key: string): boolean {
  return get(object, key).kind === "absent";
}

/** Undefined where `type` is left out or not fully known. */
export function typesOf(schema: Value): readonly string[] | undefined {
  const type = get(schema, "type");
  return type.kind === "string" ? [type.value] : stringsOf(type);
}

/** Undefined where they are not all known. */
export function requiredNames(schema: ObjectValue): ReadonlySet<string> | undefined {
  const names = lacks(schema, "required") ? [] : stringsOf(get(schema, "required"));
  return names && new Set(names);
}

/** A key's expression, to be written again nearby. One that came through a spread may mean something else there. */
export function verbatimOf(object: ObjectValue, key: string): Verbatim | undefined {
  const entry = object.fields.get(key)?.entry;
  return entry && entry.layout === object.layout ? new Verbatim(entry.valueAt) : undefined;
}
