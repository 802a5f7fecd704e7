/** A Python call's arguments by the names of its parameters, however they were passed. */
import type { Call } from "../../evaluate/library";
import { get, isMissing } from "../../values/read";
import { type Field, impliedObject, type ObjectValue, type Value } from "../../values/value";

/** `positional` names the leading parameters. The result keeps the keywords' layout, so a fix can add one. */
export function argumentsOf({ args, keywords }: Call, positional: readonly string[]): ObjectValue {
  const isSpread = args.open || args.items.some(({ when }) => when.length > 0);
  const named = bind(
    isSpread ? [] : args.items.map(({ value }) => value),
    keywords ?? impliedObject(args.at, {}),
    positional,
  );
  return isSpread ? { ...named, open: true } : named;
}

/** The same for the earlier call that gave `result`. */
export function argumentsBehind(result: Value, positional: readonly string[]): ObjectValue {
  if (result.kind !== "unknown" || result.origin?.kind !== "call") return impliedObject(result.at, {}, true);
  return bind(result.origin.args, result.origin.keywords ?? impliedObject(result.at, {}), positional);
}

function bind(values: readonly Value[], keywords: ObjectValue, names: readonly string[]): ObjectValue {
  const fields = new Map<string, Field>(keywords.fields);
  for (const [position, name] of names.entries()) {
    const value = values[position];
    if (value) fields.set(name, { keyAt: value.at, value });
  }
  return { ...keywords, fields };
}

/** Undefined where the argument is certainly left out or `None`. */
export function given(args: Value, name: string): Value | undefined {
  const value = get(args, name);
  return isMissing(value) ? undefined : value;
}
