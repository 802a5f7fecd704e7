/** Small questions about what provably occurs, and what occurs together. */
import { ALWAYS, type Guard, implies, isSpeculative, together } from "./guard";
import { get, proven, provenOptions } from "./read";
import type { ObjectValue, Option, Value } from "./value";

export interface Guarded {
  readonly when: Guard;
}

/** More conditions than these are not tried as the path on which the most items meet. */
const MAX_PATHS = 32;

/** The alternatives that are provably sent and not null. An unknown value may be undefined. */
export function givenOptions(value: Value, when: Guard = ALWAYS): Option[] {
  return provenOptions(value, when).filter(
    ({ value: { kind } }) => kind !== "absent" && kind !== "null" && kind !== "unknown",
  );
}

/** The guard under which a key is provably sent and not null. */
export function whenGiven(object: ObjectValue, key: string, when: Guard): Guard | undefined {
  return object.fields.has(key) ? givenOptions(get(object, key), when)[0]?.when : undefined;
}

export function whenTrue(object: ObjectValue, key: string, when: Guard): Guard | undefined {
  return proven("boolean", get(object, key), when).find(({ value }) => value.value)?.when;
}

/** The first candidate that provably occurs where `when` holds, with the guard of both. */
export function firstBeside<Item extends Guarded>(candidates: readonly Item[], when: Guard): Item | undefined {
  for (const candidate of candidates) {
    const both = together(when, candidate.when);
    if (both) return { ...candidate, when: both };
  }
  return undefined;
}

/** More than `limit` items that are all on one path, if there are. */
export function groupOver<Item extends Guarded>(
  limit: number,
  items: readonly Item[],
): { items: Item[]; when: Guard } | undefined {
  if (items.length <= limit) return undefined;
  const paths = items.map(({ when }) => when).filter((when) => when.length > 0 && !isSpeculative(when));
  for (const when of [ALWAYS, ...paths.slice(0, MAX_PATHS)]) {
    const group = items.filter((item) => implies(when, item.when));
    if (group.length > limit) return { items: group, when };
  }
  return undefined;
}
