/** Dataclasses, enums and the other classes whose bases or decorators make their constructor. */
import { native } from "../../evaluate/functions";
import { cellOf } from "../../evaluate/heap";
import type { FieldRule, Intrinsic, StandardLibrary } from "../../evaluate/library";
import { qualifiedName } from "../../evaluate/unknowns";
import { get, isMissing, textOf } from "../../values/read";
import { unproven, type Value } from "../../values/value";
import { harmless, type Intrinsics } from "./intrinsic";

const BASES: readonly (readonly [RegExp, ReturnType<StandardLibrary["baseKind"]>])[] = [
  [/^(?:object|str|int|abc\.ABC(?:Meta)?|typing\w*\.(?:Generic|Protocol)(?:\.\[\])?)$/, "inert"],
  [/^enum\.\w*Enum$/, "enum"],
  [/^pydantic(?:_settings|\.v1)?\.BaseSettings$/, "settings"],
  [/^(?:pydantic(?:\.v1)?\.BaseModel|typing\w*\.NamedTuple|msgspec\.Struct)$/, "record"],
  [/^typing\w*\.TypedDict$/, "dictionary"],
];

const FIELD = /^(?:dataclasses\.field|pydantic(?:\.v1|\.fields)?\.(?:Field|PrivateAttr)|attrs?\.(?:field|ib))\.\(\)$/;
const VALIDATOR = /^pydantic(?:\.v1)?\.(?:(field_)?validator|(?:model|root)_validator)\.\(\)/;
const MOVING_OPTIONS = ["init", "kw_only", "alias", "validation_alias", "converter"];

export function baseKind(base: Value): ReturnType<StandardLibrary["baseKind"]> {
  const name = qualifiedName(base) ?? "";
  return BASES.find(([pattern]) => pattern.test(name))?.[1];
}

export function fieldRule(member: Value): FieldRule | undefined {
  const name = qualifiedName(member) ?? "";
  const origin = member.kind === "unknown" && member.origin?.kind === "call" ? member.origin : undefined;
  if (origin && VALIDATOR.test(name)) {
    const made =
      origin.callee.kind === "unknown" && origin.callee.origin?.kind === "call" ? origin.callee.origin : undefined;
    const fields = made?.args.map(textOf) ?? [];
    return {
      validates:
        fields.length > 0 && fields.every((field) => field !== undefined && field !== "*")
          ? (fields as string[])
          : "all",
    };
  }
  if (!origin || !FIELD.test(name)) return undefined;
  const option = (key: string): Value | undefined => origin.keywords?.fields.get(key)?.value;
  const fallback = option("default") ?? origin.args[0];
  return {
    fallback: fallback && qualifiedName(fallback) !== "Ellipsis" ? fallback : undefined,
    factory: option("default_factory") ?? option("factory"),
    isMoved: MOVING_OPTIONS.some((key) => origin.keywords && !isMissing(get(origin.keywords, key))),
  };
}

const dataclass: Intrinsic = (machine, call) => {
  const decorate = (value: Value): Value | undefined => {
    const self = cellOf(machine, value)?.class;
    if (!self || (call.keywords && !isMissing(get(call.keywords, "init")))) return undefined;
    self.style = "record";
    self.decorators.push(call.callee);
    return value;
  };
  const [first] = call.args.items;
  return first
    ? decorate(first.value)
    : native(machine, call.at, [], ({ args, at }) => (args.items[0] && decorate(args.items[0].value)) ?? unproven(at));
};

export const RECORDS: Intrinsics = {
  "dataclasses.dataclass pydantic.dataclasses.dataclass attr.define attrs.define attrs.frozen": dataclass,
  "dataclasses.field attr.ib attr.field attrs.field pydantic.Field pydantic.PrivateAttr pydantic.ConfigDict":
    harmless(false),
  "enum.auto": (_machine, { at }) => unproven(at),
};
