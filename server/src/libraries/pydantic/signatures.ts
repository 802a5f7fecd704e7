/** The schema of a function's parameters. */
import type { FunctionView, Reflection } from "../../evaluate/reflection";
import { derivedAt } from "../../values/derivation";
import type { Span } from "../../values/source";
import { unknown, type Value } from "../../values/value";
import { withKeywords } from "./keywords";
import { objectSchema, type Property, propertyOf } from "./properties";
import { SchemaWriter } from "./writer";

export function placeOfFunction({ name, at }: FunctionView): Span {
  return name?.at ?? at;
}

/** Its named parameters. */
export function parametersOf(view: FunctionView): Property[] {
  return view.parameters
    .filter(({ rest }) => !rest)
    .map(({ name, at, annotation, fallback }) => propertyOf({ name, at, annotation, assigned: fallback }));
}

/** What Pydantic writes for a call of the function: an object that is closed unless it takes `**kwargs`. */
export function callSchema(view: FunctionView, parameters: readonly Property[], reflect: Reflection): Value {
  const at = placeOfFunction(view);
  if (view.parameters.some(({ rest, only }) => rest === "positional" || only === "position")) return unknown(at);
  const writer = new SchemaWriter(reflect);
  const schema = objectSchema(at, parameters, writer);
  const rest = view.parameters.find((parameter) => parameter.rest);
  if (!rest) return writer.definitions.around(withKeywords(schema, { additionalProperties: false }));
  const place = derivedAt(rest.at, {
    says: `\`**${rest.name}\` opens the schema to any key.`,
    advice: "Name each parameter.",
  });
  const additionalProperties: Value = rest.annotation
    ? writer.definitions.unknownPart(place)
    : { kind: "boolean", at: place, value: true };
  return writer.definitions.around(withKeywords(schema, { additionalProperties }));
}

/** What Pydantic writes for a model that a library builds from these fields: an open object. */
export function fieldsSchema(at: Span, fields: readonly Property[], reflect: Reflection): Value {
  const writer = new SchemaWriter(reflect);
  return writer.definitions.around(objectSchema(at, fields, writer));
}
