/** What `Field(…)`, `Annotated` and a default say of a field, merged as Pydantic merges them. */
import { isMissing } from "../../values/read";
import type { Field, ObjectValue, Value } from "../../values/value";
import { isEllipsis } from "../python/annotations";
import { argumentsBehind } from "../python/arguments";
import { calledName } from "../python/names";

export interface Settings {
  /** By the names of `Field`'s parameters. */
  readonly values: ReadonlyMap<string, Field>;
  /** The arguments of the last `Field(…)`, where a fix can add one. */
  readonly holder?: ObjectValue;
  /** A validator wraps the type, which changes how constraints are written. */
  readonly isWrapped: boolean;
  /** Something that we cannot read may replace the schema, or hide the field. */
  readonly isUnread: boolean;
}

/** The calls whose arguments are settings, with their positional parameters. */
const SETTERS: ReadonlyMap<string, readonly string[]> = new Map([
  ["pydantic.Field", ["default"]],
  ["dataclasses.field", []],
  ["pydantic.StringConstraints", []],
  ["pydantic.conint", []],
  ["pydantic.confloat", []],
  ["pydantic.constr", []],
  ["pydantic.conlist", []],
  ["annotated_types.Gt", ["gt"]],
  ["annotated_types.Ge", ["ge"]],
  ["annotated_types.Lt", ["lt"]],
  ["annotated_types.Le", ["le"]],
  ["annotated_types.Interval", []],
  ["annotated_types.MultipleOf", ["multiple_of"]],
  ["annotated_types.MinLen", ["min_length"]],
  ["annotated_types.MaxLen", ["max_length"]],
]);

const VALIDATORS: ReadonlySet<string> = new Set(["pydantic.AfterValidator", "pydantic.BeforeValidator"]);

/** Pydantic 1's names, which still work. */
const FORMER_NAMES: ReadonlyMap<string, string> = new Map([
  ["min_items", "min_length"],
  ["max_items", "max_length"],
]);

export function isSetter(name: string | undefined): boolean {
  return SETTERS.has(name ?? "") || VALIDATORS.has(name ?? "");
}

/** `assigned` is what follows the `=` of a field or parameter. */
export function readSettings(metadata: readonly Value[], assigned?: Value): Settings {
  const values = new Map<string, Field>();
  let holder: ObjectValue | undefined;
  let isWrapped = false;
  let isUnread = false;
  const isField = assigned !== undefined && SETTERS.has(calledName(assigned) ?? "");
  for (const item of isField ? [...metadata, assigned] : metadata) {
    const name = calledName(item) ?? "";
    const positional = SETTERS.get(name);
    if (!positional) {
      isWrapped ||= VALIDATORS.has(name);
      isUnread ||= !VALIDATORS.has(name) && item.kind !== "string";
      continue;
    }
    const args = argumentsBehind(item, positional);
    isUnread ||= args.open;
    if (name === "pydantic.Field") holder = args;
    for (const [key, field] of args.fields) {
      const isSet = key === "default" ? !isEllipsis(field.value) : !isMissing(field.value);
      if (isSet) values.set(FORMER_NAMES.get(key) ?? key, field);
    }
  }
  if (assigned && !isField && !isEllipsis(assigned)) values.set("default", { keyAt: assigned.at, value: assigned });
  return { values, holder, isWrapped, isUnread };
}
