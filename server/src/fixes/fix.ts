import type { Related } from "../values/source";
import type { Change } from "../values/value";

export interface Fix {
  readonly title: string;
  readonly changes: readonly Change[];
  /**
   * It is the only reasonable repair, widens nothing that Claude may call, reach or spend, and changes nothing that a
   * handler depends on. This counts only where the rule declares a safe fix, and there is no caveat.
   */
  readonly safe?: boolean;
  /** What else must change in the user's program, or what a person must judge. */
  readonly caveat?: string;
  /** The lines that the caveat speaks of. */
  readonly related?: readonly Related[];
  /** Why a refactoring that a person would look for here has no changes. */
  readonly withheld?: string;
  /** Worth knowing, though it asks nothing of the user. */
  readonly remark?: string;
}

export function asSafe(fix: Fix): Fix {
  return { ...fix, safe: true };
}

/** Only such a fix runs on save and in `--fix`. */
export function isSafe({ safe, caveat }: Pick<Fix, "safe" | "caveat">): boolean {
  return safe === true && caveat === undefined;
}

export const GUESS_CAVEAT = "This is a guess, so check that it is what you meant.";
