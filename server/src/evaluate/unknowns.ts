/** Unknown values that stand in for known ones, or are computed from them. */

import { condition } from "../values/guard";
import type { Span } from "../values/source";
import { type Item, impliedList, type UnknownValue, unknown, unproven, type Value } from "../values/value";
import type { Writable } from "../values/writable";

const MAX_ALIASES = 16;
const MAX_INPUTS = 8;
const MAX_PARTS_SEEN = 40;
const MAX_LINKS = 12;

/** Stands for any number of members, so that no position after it is certain. */
export function unseenItems(source: UnknownValue): Item {
  return { value: source, when: [condition({ role: "repeated" })] };
}

export function isUnseen({ value, when }: Item): boolean {
  return value.kind === "unknown" && when.at(-1)?.role === "repeated";
}

/** An unknown value in place of one that may no longer hold. `others` may have been put there since. */
export function obscure(value: Value, others?: readonly Value[]): Writable<UnknownValue> {
  const obscured = unproven(value.at, value, others && aliasesIn(others));
  obscured.formerly = value;
  return obscured;
}

/** An unknown value computed from others, which shares nothing with them. It is as free as the inputs in them. */
export function derived(at: Span, parts: readonly Value[]): Writable<UnknownValue> {
  const value = unknown(at, parts);
  value.inputs = freeInputsOf(parts);
  value.isUnproven = !value.inputs?.length;
  return value;
}

/** Undefined where one of the values is neither known nor a free input. */
export function freeInputsOf(values: readonly Value[]): object[] | undefined {
  const inputs: object[] = [];
  const seen = [...values];
  for (const value of seen) {
    if (value.kind === "choice" || (value.kind === "unknown" && value.isUnproven && value.inputs?.length !== 0))
      return undefined;
    if (value.kind === "unknown") {
      for (const input of value.inputs ?? [value.sameAs ?? value]) if (!inputs.includes(input)) inputs.push(input);
      if (inputs.length > MAX_INPUTS) return undefined;
    } else if (value.kind === "object" || value.kind === "list") {
      if (seen.length + (value.kind === "list" ? value.items.length : value.fields.size) > MAX_PARTS_SEEN)
        return undefined;
      if (value.kind === "list" && value.items.some(({ when }) => when.length > 0)) return undefined;
      for (const part of value.kind === "list" ? value.items : value.fields.values())
        if (!seen.includes(part.value)) seen.push(part.value);
    }
  }
  return inputs;
}

/** An unknown value that may be any part of the others. */
export function aliasOf(at: Span, parts: readonly Value[]): Writable<UnknownValue> {
  const isPartOfKnown = parts.some(({ kind }) => kind === "list" || kind === "object");
  const value = isPartOfKnown ? unproven(at, parts) : derived(at, parts);
  value.aliases = aliasesIn(parts);
  return value;
}

export function aliasesIn(values: readonly Value[]): readonly Value[] | undefined {
  const found: Value[] = [];
  for (const value of values) addReferents(found, value);
  const all = found.length > 1 ? [...new Set(found)] : found;
  return all.length > MAX_ALIASES && all[0] ? [impliedList(all[0].at, all)] : all.length > 0 ? all : undefined;
}

/** A function is an unknown value that is its own alias. */
function addReferents(found: Value[], value: Value): void {
  if (value.kind === "choice") for (const option of value.options) addReferents(found, option.value);
  else if (value.kind === "list" || value.kind === "object" || (value.kind === "unknown" && value.formerly))
    found.push(value);
  else if (value.kind === "unknown" && value.aliases) for (const alias of value.aliases) found.push(alias);
}

/** `json.dumps` for that function, however it was imported. A call on the way stands as `()`. */
export function qualifiedName(value: Value): string | undefined {
  let links = "";
  let count = 0;
  for (let origin = value.kind === "unknown" ? value.origin : undefined; origin && count < MAX_LINKS; ) {
    if (origin.kind === "global" || origin.kind === "module")
      return (origin.name.startsWith("node:") ? origin.name.slice("node:".length) : origin.name) + links;
    const link = origin.kind === "call" ? "()" : origin.key;
    if (link !== "default") {
      links = `.${link}${links}`;
      count++;
    }
    const before: Value = origin.kind === "call" ? origin.callee : origin.of;
    origin = before.kind === "unknown" ? before.origin : undefined;
  }
  return undefined;
}
