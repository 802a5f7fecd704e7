import type { Change } from "../values/value";

export interface Fix {
  readonly title: string;
  readonly changes: readonly Change[];
  /** What else must change in the user's program. A fix without any is safe, and runs in fix-all. */
  readonly caveat?: string;
  /** Worth knowing, though it asks nothing of the user. */
  readonly remark?: string;
}
