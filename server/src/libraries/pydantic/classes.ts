/** The classes that Pydantic writes a schema for: its own models, dataclasses, typed dictionaries and enums. */
import type { Annotation, ClassView, Reflection } from "../../evaluate/reflection";
import { get, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import type { Field, ObjectValue, StringValue, Value } from "../../values/value";
import { unwrap } from "../python/annotations";
import { argumentsBehind } from "../python/arguments";
import { type ClassField, type Lineage, lineageOf, methodOf } from "../python/lineage";
import { calledName, importedName } from "../python/names";

/** A field of a class or a parameter of a function. */
export interface Member {
  readonly name: string;
  readonly at: Span;
  readonly annotation?: Annotation;
  /** What follows its `=`. */
  readonly assigned?: Value;
  /** Set in a typed dictionary, where no default decides it. */
  readonly isRequired?: boolean;
}

type NamedClass = ClassView & { readonly name: StringValue };

export interface RecordClass {
  readonly kind: "model" | "dataclass" | "typed-dict";
  readonly self: NamedClass;
  readonly members: readonly Member[];
  readonly config: ReadonlyMap<string, Field>;
  /** The class's own `model_config`. */
  readonly ownConfig?: ObjectValue;
}

export interface EnumClass {
  readonly kind: "enum";
  readonly self: NamedClass;
  readonly values: readonly Value[];
}

const ENUM_BASES: ReadonlySet<string | undefined> = new Set(["enum.Enum", "enum.StrEnum", "enum.IntEnum"]);
const ENUM_MIXINS: ReadonlySet<string | undefined> = new Set(["builtins.str", "builtins.int"]);
const DATACLASS = "dataclasses.dataclass";

/** With one of these a class decides on its schema, or on its fields, in code of its own. */
const HOOKS = [
  "__get_pydantic_core_schema__",
  "__get_pydantic_json_schema__",
  "__pydantic_init_subclass__",
  "__init_subclass__",
  "__new__",
  "model_json_schema",
];

/** Undefined unless all that makes its schema is in sight. */
export function readClass(value: Value, reflect: Reflection): RecordClass | EnumClass | undefined {
  const view = reflect.classOf(value);
  const lineage = view && lineageOf(view, reflect);
  if (!lineage || HOOKS.some((hook) => methodOf(lineage, hook))) return undefined;
  const { classes, roots } = lineage;
  const { name } = lineage.self;
  if (!name || classes.some(({ isComplete, methods }) => !isComplete || methods.some(isPlainValidator)))
    return undefined;
  const self = { ...lineage.self, name };
  const decorators = classes.flatMap((one) => one.decorators.map((item) => importedName(item) ?? calledName(item)));
  if (roots.length === 0 && decorators.length === classes.length && decorators.every((name) => name === DATACLASS))
    return { kind: "dataclass", self, members: membersOf(classes), config: new Map() };
  if (decorators.length > 0) return undefined;
  if (roots.some((root) => ENUM_BASES.has(root))) return readEnum(self, lineage);
  if (roots.length !== 1) return undefined;
  if (roots[0] === "typing.TypedDict") return readTypedDict(self, lineage);
  return roots[0] === "pydantic.BaseModel" ? readModel(self, lineage, reflect) : undefined;
}

export function isModel(value: Value, reflect: Reflection): boolean {
  const view = reflect.classOf(value);
  return view !== undefined && lineageOf(view, reflect).roots.includes("pydantic.BaseModel");
}

/** It takes the place of its field's type. */
function isPlainValidator({ value }: ClassView["methods"][number]): boolean {
  const decorator = value.kind === "unknown" && value.origin?.kind === "call" ? value.origin.callee : value;
  return (
    calledName(decorator) === "pydantic.field_validator" &&
    textOf(get(argumentsBehind(decorator, []), "mode")) === "plain"
  );
}

function readEnum(self: NamedClass, { roots }: Lineage): EnumClass | undefined {
  if (!roots.every((root) => ENUM_BASES.has(root) || ENUM_MIXINS.has(root))) return undefined;
  const values = self.fields.flatMap(({ name, value }) => (value && !name.startsWith("_") ? [value] : []));
  return values.length > 0 ? { kind: "enum", self, values } : undefined;
}

function readTypedDict(self: NamedClass, { classes }: Lineage): RecordClass | undefined {
  const members = new Map<string, Member>();
  for (const { fields, keywords } of classes) {
    const total = keywords && get(keywords, "total");
    const isTotal =
      total === undefined || total.kind === "absent" || (total.kind === "boolean" ? total.value : undefined);
    if (isTotal === undefined || [...(keywords?.fields.keys() ?? [])].some((key) => key !== "total")) return undefined;
    for (const { name, at, annotation } of fields) {
      if (!annotation) return undefined;
      const { qualifiers } = unwrap(annotation);
      const isRequired =
        qualifiers.includes("typing.Required") || (isTotal && !qualifiers.includes("typing.NotRequired"));
      members.set(name, { name, at, annotation, isRequired });
    }
  }
  return { kind: "typed-dict", self, members: [...members.values()], config: new Map() };
}

function readModel(self: NamedClass, { classes }: Lineage, reflect: Reflection): RecordClass | undefined {
  const config = new Map<string, Field>();
  let ownConfig: ObjectValue | undefined;
  for (const { fields, keywords } of classes) {
    const written = fields.findLast(({ name }) => name === "model_config" || name === "Config");
    const holder = written && configOf(written, reflect);
    if ((written && !holder) || holder?.open || keywords?.open) return undefined;
    ownConfig = holder;
    for (const source of [holder, keywords]) for (const [key, field] of source?.fields ?? []) config.set(key, field);
  }
  const members = membersOf(classes).filter(({ name }) => !name.startsWith("_") && name !== "model_config");
  return { kind: "model", self, members, config, ownConfig };
}

function configOf({ value }: ClassField, reflect: Reflection): ObjectValue | undefined {
  if (!value || value.kind === "object") return value;
  if (calledName(value) === "pydantic.ConfigDict") return argumentsBehind(value, []);
  const nested = reflect.classOf(value);
  if (!nested?.isComplete || nested.bases.length > 0 || nested.methods.length > 0) return undefined;
  const fields = nested.fields.flatMap(({ name, at, value }) => (value ? [[name, { keyAt: at, value }] as const] : []));
  return { kind: "object", at: nested.at, fields: new Map(fields), open: false };
}

/** A field that is declared again keeps its place. */
function membersOf(classes: readonly ClassView[]): Member[] {
  const members = new Map<string, Member>();
  for (const { name, at, annotation, value } of classes.flatMap(({ fields }) => fields)) {
    if (!annotation) continue;
    const { qualifiers } = unwrap(annotation);
    if (qualifiers.includes("typing.ClassVar") || (value && qualifiers.includes("typing.Final"))) members.delete(name);
    else members.set(name, { name, at, annotation, assigned: value });
  }
  return [...members.values()];
}
