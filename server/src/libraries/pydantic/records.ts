/** The schema of one class. */
import { derivedAt } from "../../values/derivation";
import { textOf } from "../../values/read";
import { type Span, textAt } from "../../values/source";
import { type Change, impliedList, type ObjectValue, unknown, type Value } from "../../values/value";
import { code } from "../../wording/words";
import { cleanDoc } from "../python/docstrings";
import type { EnumClass, RecordClass } from "./classes";
import { schemaOfType, withKeywords } from "./keywords";
import { objectSchema, propertyOf } from "./properties";
import type { SchemaWriter } from "./writer";

/** A model's settings that are read here, or that leave no mark on its schema. */
const KNOWN_CONFIG: ReadonlySet<string> = new Set([
  ...["extra", "title", "alias_generator", "json_schema_extra", "use_attribute_docstrings"],
  ...["populate_by_name", "validate_by_name", "serialize_by_alias", "from_attributes", "arbitrary_types_allowed"],
  ...["frozen", "strict", "use_enum_values", "validate_assignment", "validate_default", "revalidate_instances"],
  ...["str_strip_whitespace", "str_to_lower", "str_to_upper", "coerce_numbers_to_str", "protected_namespaces"],
  ...["defer_build", "hide_input_in_errors", "json_encoders"],
]);

export function recordSchema(record: RecordClass, writer: SchemaWriter): Value {
  const { self, members, config } = record;
  const setting = (name: string): Value | undefined => config.get(name)?.value;
  const added = setting("json_schema_extra");
  const isReadable = !added || (added.kind === "object" && !added.open);
  if (!isReadable || [...config.keys()].some((name) => !KNOWN_CONFIG.has(name))) return unknown(self.name.at);

  const description = config.has("use_attribute_docstrings") ? unknown(self.at) : undefined;
  const properties = members.map((member) => ({ ...propertyOf(member), description }));
  const fields = objectSchema(placeOf(record), properties, writer, setting("alias_generator"));

  const schema = withKeywords(fields, {
    title: setting("title") ?? self.name.value,
    description: self.doc && cleanDoc(self.doc),
    additionalProperties: othersAllowed(setting("extra")),
  });
  return { ...schema, fields: new Map([...schema.fields, ...(added?.kind === "object" ? added.fields : [])]) };
}

function othersAllowed(extra: Value | undefined): Value | boolean | undefined {
  const mode = textOf(extra);
  if (!extra || mode === "ignore") return undefined;
  return mode === undefined ? unknown(extra.at) : mode === "allow";
}

/** The one mistake that a class's own schema can have is to be open in a strict tool. */
function placeOf(record: RecordClass): Span {
  const { kind, self } = record;
  const says = `Pydantic leaves ${code(self.name.value)} open to other keys.`;
  if (kind !== "model") return derivedAt(self.name.at, { says, advice: 'Make it a model with `extra="forbid"`.' });
  const object = holderOfExtra(record);
  const changes: Change[] | undefined = object && [{ op: "set", object, key: "extra", value: "forbid" }];
  const fixes = changes && [{ title: `Set \`extra="forbid"\` on ${code(self.name.value)}`, changes }];
  return derivedAt(self.name.at, { says, advice: 'Set `extra="forbid"` on this model.', fixes });
}

/** A class's keywords override its `model_config`, and need no import. */
function holderOfExtra({ self, ownConfig }: RecordClass): ObjectValue | undefined {
  if (self.keywords?.fields.has("extra")) return self.keywords;
  return ownConfig?.layout || ownConfig?.fields.has("extra") ? ownConfig : self.keywords;
}

export function enumSchema({ self, values }: EnumClass): Value {
  const schema = choiceSchema(self.name.at, values, "enum");
  return schema.kind === "object"
    ? withKeywords(schema, { title: self.name.value, description: self.doc && cleanDoc(self.doc) })
    : schema;
}

/** One of some constants. `keywordOfOne` is what a single one is written with. */
export function choiceSchema(at: Span, values: readonly Value[], keywordOfOne: "const" | "enum"): Value {
  const types = new Set(values.map(typeOfConstant));
  const [type] = types;
  const isRepeated = new Set(values.map((value) => ("value" in value ? value.value : null))).size < values.length;
  if (types.has(undefined) || values.length === 0 || isRepeated) return unknown(at);
  const choices =
    values.length === 1 && keywordOfOne === "const" ? { const: values[0] } : { enum: impliedList(at, values) };
  return schemaOfType(at, { ...choices, type: types.size === 1 ? type : undefined });
}

/** A number that is not whole is left unknown: once evaluated, `1.0` cannot be told from `1`. */
function typeOfConstant(value: Value): string | undefined {
  if (value.kind === "number") return /^[-+]?[\d_]+$/.test(textAt(value.at)) ? "integer" : undefined;
  return value.kind === "string" || value.kind === "boolean" || value.kind === "null" ? value.kind : undefined;
}
