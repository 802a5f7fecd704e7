/** How rules and readers look into values. Every answer is certain: what may be otherwise comes back as unknown. */
import { mapOptions, narrow, optionsOf } from "./choice";
import { ALWAYS, conjoin, type Guard, implies, together } from "./guard";
import type { Span } from "./source";
import {
  absent,
  type Definite,
  type Item,
  type Json,
  type ObjectValue,
  type Option,
  type StringValue,
  unknown,
  type Value,
} from "./value";

/** The value at a path of keys: absent where a closed object lacks the key, unknown where an open one may have it. */
export function get(value: Value, ...keys: readonly string[]): Value {
  return keys.length === 1 ? child(value, keys[0] as string) : keys.reduce(child, value);
}

function child(value: Value, key: string): Value {
  if (value.kind === "choice") return childOfEach(value, key);
  if (value.kind === "object")
    return value.fields.get(key)?.value ?? (value.open ? unknown(value.at) : absent(value.at));
  return value.kind === "unknown" ? unknown(value.at) : absent(value.at);
}

function childOfEach(value: Value, key: string): Value {
  return mapOptions(value, (option) => child(option, key));
}

/** Where a key is written, or else its object. */
export function keyAt(object: ObjectValue, key: string): Span {
  return object.fields.get(key)?.keyAt ?? object.at;
}

export function textOf(value: Value | undefined): string | undefined {
  return value?.kind === "string" ? value.value : undefined;
}

/** A string, or the text of one with unknown parts. */
export function textIn(value: Value): StringValue | undefined {
  return value.kind === "string" ? value : value.kind === "unknown" ? value.partial : undefined;
}

export function isTrue(value: Value): boolean {
  return value.kind === "boolean" && value.value;
}

/** Certainly left out or null, on every path. */
export function isMissing(value: Value): boolean {
  const { kind } = value;
  return kind === "choice"
    ? value.options.every((option) => isMissing(option.value))
    : kind === "absent" || kind === "null";
}

/** Certainly sent and not null, on every path. An unknown value may be neither missing nor given. */
export function isGiven(value: Value): boolean {
  return optionsOf(value).every(({ value: { kind } }) => kind !== "absent" && kind !== "null" && kind !== "unknown");
}

/** The alternatives of a value that provably occur where `when` holds, each with the guard of both. */
export function provenOptions(value: Value, when: Guard = ALWAYS): Option[] {
  if (value.kind !== "choice") return [{ value, when }];
  return value.options.flatMap((option) => {
    const both = implies(when, option.when) ? when : together(when, option.when);
    return both ? [{ value: option.value, when: both }] : [];
  });
}

/** The same, of one kind. */
export function proven<Kind extends Definite["kind"]>(
  kind: Kind,
  value: Value,
  when: Guard = ALWAYS,
): Option<Extract<Definite, { kind: Kind }>>[] {
  return provenOptions(value, when).filter(
    (option): option is Option<Extract<Definite, { kind: Kind }>> => option.value.kind === kind,
  );
}

export interface Member extends Option {
  readonly item: Item;
}

export interface Members {
  /** Everything that may be in the list, each under its guard. */
  readonly members: readonly Member[];
  /** Nothing else can be: the list is closed and no member is unknown. An absent list is closed and empty. */
  readonly closed: boolean;
}

export function membersOf(list: Value): Members {
  const members: Member[] = [];
  let closed = true;
  for (const option of optionsOf(list)) {
    if (option.value.kind !== "list") {
      closed &&= isMissing(option.value);
      continue;
    }
    closed &&= !option.value.open;
    for (const item of option.value.items) {
      const present = conjoin(option.when, item.when);
      if (!present) continue;
      for (const { value, when } of optionsOf(item.value)) {
        const both = conjoin(present, when);
        if (!both) continue;
        closed &&= value.kind !== "unknown";
        members.push({ value, when: both, item });
      }
    }
  }
  return { members, closed };
}

/** The members that provably occur where `when` holds, each with the guard of both. */
export function provenMembers(list: Value, when: Guard = ALWAYS): Member[] {
  return membersOf(list).members.flatMap((member) => {
    const both = implies(when, member.when) ? when : together(when, member.when);
    return both ? [{ ...member, when: both }] : [];
  });
}

/** The strings of a list that is fully known and the same on every path. */
export function stringsOf(list: Value): string[] | undefined {
  const json = list.kind === "list" ? toJson(list) : undefined;
  return Array.isArray(json) && json.every((item) => typeof item === "string") ? json : undefined;
}

/** The object as it is on the paths where `when` holds. */
export function narrowObject(object: ObjectValue, when: Guard): ObjectValue {
  if (when.length === 0) return object;
  const fields = [...object.fields].map(
    ([key, field]) => [key, { ...field, value: narrow(field.value, when) }] as const,
  );
  return { ...object, fields: new Map(fields) };
}

/** Shared constants can make a small source stand for a huge value. Past this many parts it counts as unknown. */
const MAX_JSON_PARTS = 200_000;

/** The value as JSON, where every part of it is known. */
export function toJson(root: Value): Json | undefined {
  let parts = 0;
  function convert(value: Value): Json | undefined {
    if (++parts > MAX_JSON_PARTS) return undefined;
    switch (value.kind) {
      case "string":
      case "number":
      case "boolean":
        return value.value;
      case "null":
        return null;
      case "list": {
        if (value.open) return undefined;
        const items: Json[] = [];
        for (const item of value.items) {
          const json = item.when.length === 0 ? convert(item.value) : undefined;
          if (json === undefined) return undefined;
          items.push(json);
        }
        return items;
      }
      case "object": {
        if (value.open) return undefined;
        const entries: [string, Json][] = [];
        for (const [key, field] of value.fields) {
          if (field.value.kind === "absent") continue;
          const json = convert(field.value);
          if (json === undefined) return undefined;
          entries.push([key, json]);
        }
        return Object.fromEntries(entries);
      }
      default:
        return undefined;
    }
  }
  return convert(root);
}

/** Visits each value under `root` once, parents first. Returning false skips what lies under a value. */
export function walk(root: Value, visit: (value: Value) => boolean | undefined, seen: Set<Value> = new Set()): void {
  const pending = [root];
  for (let value = pending.pop(); value; value = pending.pop()) {
    if (seen.has(value)) continue;
    seen.add(value);
    if (visit(value) === false) continue;
    const parts = partsOf(value);
    for (let index = parts.length - 1; index >= 0; index--) pending.push((parts[index] as Part).value);
  }
}

interface Part {
  readonly value: Value;
}

const NO_PARTS: readonly Part[] = [];

export function partsOf(value: Value): readonly Part[] {
  if (value.kind === "list") return value.items;
  if (value.kind === "object") return [...value.fields.values()];
  return value.kind === "choice" ? value.options : NO_PARTS;
}
