import type { Condition } from "./guard";
import type { Option, Value } from "./value";

/** What a value or a test was computed from. It is asked for rarely, so it only points there and is searched on demand. */
export type Causes = Value | Option | Condition | readonly Causes[];

export const NO_CAUSES: Causes = [];
/** Stands for something out of sight, on which anything may depend. */
export const ANY_CAUSES: Causes = [];

/** A longer search is given up, and counts as having found a dependence. */
const MAX_SEARCHED = 40_000;

export function dependsOn(root: Causes, test: (value: Value) => boolean): boolean {
  const found = new Set([root]);
  for (const cause of found) {
    if (found.size > MAX_SEARCHED) return true;
    if ("length" in cause) for (const part of cause) found.add(part);
    else if ("subject" in cause) found.add(cause.causes);
    else if ("when" in cause) found.add(cause.value).add(cause.when);
    else if (cause.kind === "choice") found.add(cause.options);
    else if (isTraced(cause) && test(cause)) return true;
    else if (cause.kind === "unknown") found.add(cause.causes);
  }
  return found.has(ANY_CAUSES);
}

function isTraced({ kind }: Value): boolean {
  return kind === "unknown" || kind === "string" || kind === "list" || kind === "object";
}
