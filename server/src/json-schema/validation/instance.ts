/** The known part of a value as JSON, with a record of what was left out. */
import type { Definite, Json, ListValue, Value } from "../../values/value";
import { isKnown } from "../keywords";

export interface Instance {
  readonly json: Json;
  /** Something was left out. */
  readonly isPartial: boolean;
  /** Some object may have keys that we cannot name. */
  readonly isOpen: boolean;
  /** The keys that were left out for their unknown value. */
  readonly unknownKeys: ReadonlySet<string>;
}

/** Shared constants can make a small source stand for a huge value. What lies past this many parts is left out. */
const MAX_PARTS = 1000;

export function instanceOf(root: Definite): Instance {
  const unknownKeys = new Set<string>();
  let [parts, isPartial, isOpen] = [0, false, false];

  function convert(value: Definite): Json {
    parts++;
    if (value.kind === "list") {
      const items: Json[] = [];
      for (const item of knownItems(value)) if (parts < MAX_PARTS) items.push(convert(item));
      isPartial ||= value.open || items.length < value.items.length;
      return items;
    }
    if (value.kind !== "object") return "value" in value ? value.value : null;
    isOpen ||= value.open;
    const entries: [string, Json][] = [];
    for (const [key, field] of value.fields) {
      if (isKnown(field.value) && parts < MAX_PARTS) entries.push([key, convert(field.value)]);
      else if (field.value.kind !== "absent") unknownKeys.add(key);
    }
    return Object.fromEntries(entries);
  }

  const json = convert(root);
  return { json, isPartial: isPartial || isOpen || unknownKeys.size > 0, isOpen, unknownKeys };
}

/** The items that an instance keeps, which is what the indexes of its paths count. */
export function knownItems(list: ListValue): Definite[] {
  return list.items
    .filter(({ when }) => when.length === 0)
    .map(({ value }) => value)
    .filter(isKnown);
}

/** The value as JSON, where it is fully known and of a modest size. */
export function exactJson(value: Value): Json | undefined {
  const instance = isKnown(value) ? instanceOf(value) : undefined;
  return instance?.isPartial ? undefined : instance?.json;
}
