/** Unknown values that stand in for known ones, or are computed from them. */

import { mergeCauses } from "../values/causes";
import { causesOf } from "../values/choice";
import { condition } from "../values/guard";
import type { Span } from "../values/source";
import { type Item, impliedList, type UnknownValue, unproven, type Value } from "../values/value";

const MAX_ALIASES = 16;
const MAX_INPUTS = 8;
const MAX_PARTS_SEEN = 40;

/** Stands for any number of members, so that no position after it is certain. */
export function unseenItems(source: UnknownValue): Item {
  return { value: source, when: [condition({ role: "repeated" })] };
}

export function isUnseen({ value, when }: Item): boolean {
  return value.kind === "unknown" && when.at(-1)?.role === "repeated";
}

/** An unknown value in place of one that may no longer hold. `others` may have been put there since. */
export function obscure(value: Value, others: readonly Value[] = []): UnknownValue {
  return { ...unproven(value.at, causesOf(value)), formerly: value, aliases: aliasesIn(others) };
}

/** An unknown value computed from others, which shares nothing with them. It is as free as the inputs in them. */
export function derived(at: Span, parts: readonly Value[]): UnknownValue {
  const inputs = freeInputsOf(parts);
  return { kind: "unknown", at, causes: mergeCauses(parts.map(causesOf)), inputs, isUnproven: !inputs?.length };
}

/** Undefined where one of the values is neither known nor a free input. */
export function freeInputsOf(values: readonly Value[]): object[] | undefined {
  const inputs = new Set<object>();
  const seen = new Set(values);
  for (const value of seen) {
    if (value.kind === "choice" || (value.kind === "unknown" && value.isUnproven && value.inputs?.length !== 0))
      return undefined;
    if (value.kind === "unknown") for (const input of value.inputs ?? [value.sameAs ?? value]) inputs.add(input);
    else if (value.kind === "object" || value.kind === "list") {
      const parts = value.kind === "list" ? value.items : [...value.fields.values()];
      if (seen.size + parts.length > MAX_PARTS_SEEN || parts.some((part) => "when" in part && part.when.length > 0))
        return undefined;
      for (const part of parts) seen.add(part.value);
    }
  }
  return inputs.size > MAX_INPUTS ? undefined : [...inputs];
}

/** An unknown value that may be any part of the others. */
export function aliasOf(at: Span, parts: readonly Value[]): UnknownValue {
  const aliases = aliasesIn(parts);
  const isPartOfKnown = parts.some(({ kind }) => kind === "list" || kind === "object");
  return isPartOfKnown
    ? { ...unproven(at, mergeCauses(parts.map(causesOf))), aliases }
    : { ...derived(at, parts), aliases };
}

export function aliasesIn(values: readonly Value[]): readonly Value[] | undefined {
  const found = values.flatMap(referents);
  const all = found.length > 1 ? [...new Set(found)] : found;
  return all.length > MAX_ALIASES && all[0] ? [impliedList(all[0].at, all)] : all.length > 0 ? all : undefined;
}

/** A function is an unknown value that is its own alias. */
function referents(value: Value): readonly Value[] {
  if (value.kind === "choice") return value.options.flatMap((option) => referents(option.value));
  if (value.kind !== "unknown") return value.kind === "list" || value.kind === "object" ? [value] : [];
  return value.formerly ? [value] : (value.aliases ?? []);
}

/** `json.dumps` for that function, however it was imported. A call on the way stands as `()`. */
export function qualifiedName(value: Value): string | undefined {
  const links: string[] = [];
  for (let origin = value.kind === "unknown" ? value.origin : undefined; origin && links.length < 12; ) {
    if (origin.kind === "global" || origin.kind === "module")
      return [origin.name.replace(/^node:/, ""), ...links].join(".");
    if (origin.kind === "call") links.unshift("()");
    else if (origin.key !== "default") links.unshift(origin.key);
    const before: Value = origin.kind === "call" ? origin.callee : origin.of;
    origin = before.kind === "unknown" ? before.origin : undefined;
  }
  return undefined;
}
