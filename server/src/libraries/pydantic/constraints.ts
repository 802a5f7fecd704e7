/** Writes a field's settings into its schema, so that findings and fixes lead back to the argument that causes them. */
import { derivedAt } from "../../values/derivation";
import { get, textOf } from "../../values/read";
import { textAt } from "../../values/source";
import { type Change, type Field, impliedList, type ObjectValue, unknown, type Value } from "../../values/value";
import { code } from "../../wording/words";
import { schemaAt, withKeywords } from "./keywords";
import type { Settings } from "./settings";

const NUMERIC = {
  gt: "exclusiveMinimum",
  ge: "minimum",
  lt: "exclusiveMaximum",
  le: "maximum",
  multiple_of: "multipleOf",
};

/** By a schema's type, the keyword that each constraint becomes. */
const KEYWORDS: ReadonlyMap<string, Readonly<Record<string, string>>> = new Map<string, Record<string, string>>([
  ["integer", NUMERIC],
  ["number", NUMERIC],
  ["string", { min_length: "minLength", max_length: "maxLength", pattern: "pattern" }],
  ["array", { min_length: "minItems", max_length: "maxItems" }],
  ["object", { min_length: "minProperties", max_length: "maxProperties" }],
]);

const CONSTRAINTS: ReadonlySet<string> = new Set([...KEYWORDS.values()].flatMap(Object.keys));

/** Settings that are copied under their own name. */
const NOTES = ["title", "description", "examples"];

/** Settings that are read elsewhere, or that leave no mark on the schema. */
const SILENT: ReadonlySet<string> = new Set([
  ...["default", "default_factory", "alias", "validation_alias", "serialization_alias", "alias_priority"],
  ...["discriminator", "json_schema_extra", "deprecated", "exclude", "frozen", "repr", "strict", "validate_default"],
  ...["strip_whitespace", "to_lower", "to_upper", "allow_inf_nan", "union_mode", "kw_only", "compare", "hash"],
]);

export function hasConstraints({ values }: Settings): boolean {
  return [...values.keys()].some((name) => CONSTRAINTS.has(name));
}

export function constrain(schema: Value, settings: Settings): Value {
  if (schema.kind !== "object" || !hasConstraints(settings)) return schema;
  const keywords = KEYWORDS.get(textOf(get(schema, "type")) ?? "");
  const constraints = [...settings.values].filter(([name]) => CONSTRAINTS.has(name));
  // On any other type Pydantic checks a constraint in a function of its own, and versions differ in what they write.
  const isPlain = !["format", "enum", "const", "prefixItems"].some((keyword) => schema.fields.has(keyword));
  if (!keywords || !isPlain || settings.isWrapped || constraints.some(([name]) => !keywords[name]))
    return unknown(schema.at);
  const sources = new Map(constraints.map(([name, setting]) => [keywords[name] ?? name, { name, setting }]));
  const fields = new Map(schema.fields);
  for (const [keyword, { name, setting }] of sources) {
    const says = `${code(setting.entry ? textAt(setting.entry.at) : name)} puts ${code(keyword)} into the schema.`;
    fields.set(keyword, { keyAt: derivedAt(setting.keyAt, { says }), value: setting.value });
  }
  const rewrite: ObjectValue["rewrite"] = (key, value) => {
    const setting = sources.get(key)?.setting;
    if (setting) return value === undefined ? removalOf(setting) : undefined;
    return key === "description" && value !== undefined && settings.holder
      ? [{ op: "set", object: settings.holder, key, value }]
      : schema.rewrite?.(key, value);
  };
  return { ...schema, fields, rewrite };
}

function removalOf({ entry }: Field): Change[] | undefined {
  return entry && [{ op: "remove", item: { entry } }];
}

/** Adds what describes a field rather than constrains it. */
export function annotate(schema: ObjectValue, { values }: Settings): Value {
  const extra = values.get("json_schema_extra")?.value;
  // A function may rewrite the whole schema.
  if (extra && (extra.kind !== "object" || extra.open)) return unknown(schema.at);
  const fields = new Map<string, Field>(schema.fields);
  for (const name of NOTES) {
    const setting = values.get(name);
    if (setting) fields.set(name, { keyAt: setting.keyAt, value: setting.value });
  }
  for (const [keyword, field] of extra?.fields ?? []) fields.set(keyword, field);
  // Any other argument becomes an extra keyword, unless `json_schema_extra` is given.
  const hasOthers = [...values.keys()].some(
    (name) => !SILENT.has(name) && !CONSTRAINTS.has(name) && !NOTES.includes(name),
  );
  const deprecated = values.get("deprecated")?.value;
  const noted = { ...schema, fields, open: schema.open || (hasOthers && !extra) };
  return withKeywords(noted, { deprecated: deprecated && (deprecated.kind === "string" || deprecated) });
}

export function nullable(schema: Value, none: Value): ObjectValue {
  const members = schema.kind === "object" && schema.fields.size === 1 ? schema.fields.get("anyOf")?.value : undefined;
  const others = members?.kind === "list" ? members.items.map(({ value }) => value) : [schema];
  return schemaAt(none.at, { anyOf: impliedList(none.at, [...others, none]) });
}
