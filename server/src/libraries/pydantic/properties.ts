/** The `properties` and `required` of a model's fields or a function's parameters. */
import { optionsOf } from "../../values/choice";
import { derivedAt } from "../../values/derivation";
import { get, membersOf, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import { type Field, impliedList, impliedString, type ObjectValue, unknown, type Value } from "../../values/value";
import { code } from "../../wording/words";
import { isEllipsis, unwrap } from "../python/annotations";
import { calledName, importedName } from "../python/names";
import type { Member } from "./classes";
import { schemaAt, withKeywords } from "./keywords";
import { isSetter, readSettings, type Settings } from "./settings";
import type { SchemaWriter } from "./writer";

/** A member with its settings, which a library may change before the schema is written. */
export interface Property extends Member {
  readonly settings: Settings;
  /** What a docstring says of it, which counts where `Field` says nothing. */
  readonly description?: Value;
}

export function propertyOf(member: Member): Property {
  const metadata = member.annotation ? unwrap(member.annotation).metadata : [];
  return { ...member, settings: readSettings(metadata, member.assigned) };
}

/** `aliasGenerator` is the model's setting of that name. */
export function objectSchema(
  at: Span,
  properties: readonly Property[],
  writer: SchemaWriter,
  aliasGenerator?: Value,
): ObjectValue {
  const fields = new Map<string, Field>();
  const required: Value[] = [];
  let hasOthers = false;
  let mayRequireOthers = false;
  for (const property of properties) {
    const key = keyOf(property, aliasGenerator);
    const written = writeProperty(property, key?.text ?? property.name, writer);
    // An unknown type may bring an alias or a default, or be one that the library fills in itself.
    const isCertain = written.kind === "object" && !mayBeField(property.assigned);
    const isRequired = isCertain && key ? isRequiredProperty(property) : undefined;
    hasOthers ||= !key || !isCertain;
    mayRequireOthers ||= isRequired === undefined;
    if (!key) continue;
    const isPresent = key.isAlias && !property.settings.isUnread;
    fields.set(key.text, {
      keyAt: key.at,
      value: written.kind === "unknown" && isPresent ? schemaAt(written.at, {}, true) : written,
    });
    if (isRequired) required.push(impliedString(key.text, key.at));
  }
  return schemaAt(at, {
    type: "object",
    properties: { kind: "object", at, fields, open: hasOthers },
    required:
      required.length > 0 ? impliedList(at, required, mayRequireOthers) : mayRequireOthers ? unknown(at) : undefined,
  });
}

function writeProperty(property: Property, key: string, writer: SchemaWriter): Value {
  const { at, annotation, assigned, settings, description } = property;
  if (assigned && mayBeField(assigned) && optionsOf(assigned).some(({ value }) => isCallResult(value)))
    return writer.definitions.unknownPart(at);
  const schema = writer.field(annotation && unwrap(annotation).type, settings, at);
  if (schema.kind !== "object") return schema;
  const fallback = settings.values.get("default")?.value;
  const completed = withKeywords(schema, {
    title: schema.fields.has("title") || isReference(schema) ? undefined : titleOf(key),
    description: schema.fields.has("description") ? undefined : description,
    default: fallback && (isInAnnotation(property) || fallback.kind === "absent" ? unknown(fallback.at) : fallback),
  });
  return mayBeField(assigned) ? { ...completed, open: true } : completed;
}

/** A value that we cannot see may be a `Field(…)` that was made elsewhere. */
function mayBeField(assigned: Value | undefined): boolean {
  if (!assigned || isEllipsis(assigned) || isSetter(calledName(assigned))) return false;
  return optionsOf(assigned).some(({ value }) => value.kind === "unknown");
}

function isCallResult(value: Value): boolean {
  return value.kind === "unknown" && value.origin?.kind === "call";
}

/** Libraries and versions differ on a default inside `Annotated`. */
function isInAnnotation({ settings, assigned }: Property): boolean {
  const fallback = settings.values.get("default");
  return fallback !== undefined && !readSettings([], assigned).values.has("default");
}

function isRequiredProperty(property: Property): boolean | undefined {
  const { values } = property.settings;
  if (isInAnnotation(property)) return undefined;
  return property.isRequired ?? (!values.has("default") && !values.has("default_factory"));
}

/** A definition has a title of its own. */
function isReference(schema: ObjectValue): boolean {
  const [first, second, third] = membersOf(schema.fields.get("anyOf")?.value ?? unknown(schema.at)).members;
  const isNullable = !third && second?.value.kind === "object" && textOf(get(second.value, "type")) === "null";
  return schema.fields.has("$ref") || (isNullable && first?.value.kind === "object" && first.value.fields.has("$ref"));
}

function titleOf(key: string): string {
  const capitalised = key.replace(
    /(\p{Cased})(\p{Cased}*)/gu,
    (_, first, rest) => first.toUpperCase() + rest.toLowerCase(),
  );
  return capitalised.replaceAll("_", " ").trim();
}

interface Key {
  readonly text: string;
  readonly at: Span;
  readonly isAlias: boolean;
}

export function aliasOf({ settings: { values } }: Property): Value | undefined {
  return (values.get("validation_alias") ?? values.get("alias"))?.value;
}

function keyOf(property: Property, generator: Value | undefined): Key | undefined {
  const { name, at } = property;
  const alias = aliasOf(property);
  if (alias) {
    if (alias.kind !== "string") return undefined;
    const place = derivedAt(alias.at, { says: `Claude sees ${code(name)} under this alias.`, literal: alias });
    return { text: alias.value, at: place, isAlias: true };
  }
  if (!generator) return { text: name, at, isAlias: false };
  if (importedName(generator) !== "pydantic.to_camel" || !/^[a-z]+(?:_[a-z]+)*$/.test(name)) return undefined;
  return { text: name.replace(/_(.)/g, (_, letter) => letter.toUpperCase()), at, isAlias: false };
}
