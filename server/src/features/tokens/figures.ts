/** The wording of figures, which the lens, the text and the page share. */
import { roughly } from "../../wording/words";
import type { Budget, BudgetRow } from "./budget";

export function approximately(tokens: number): string {
  return `≈ ${roughly(tokens)}`;
}

export function headline({ loaded, deferred }: Budget): string {
  return `${approximately(loaded)} tokens loaded${deferred > 0 ? `, ${approximately(deferred)} deferred` : ""}`;
}

export function figureOf({ loaded, deferred, gap }: BudgetRow): string {
  return gap && loaded + deferred === 0 ? "unknown" : approximately(loaded + deferred);
}

/** What sets a row apart from one that is loaded and fully counted. */
export function remarksOn({ loaded, deferred, gap }: BudgetRow): string[] {
  return [
    deferred > 0 && (loaded > 0 ? "partly deferred" : "deferred"),
    gap !== undefined && loaded + deferred > 0 && "partly read",
  ].filter((remark) => remark !== false);
}

export const ALTERNATIVES = "Alternatives to those above, not in the totals";

interface Rows {
  readonly counted: readonly BudgetRow[];
  readonly alternatives: readonly BudgetRow[];
  /** A sentence on those that are not shown. */
  readonly rest?: string;
}

/** The largest `limit` rows. */
export function largestRows({ rows }: Budget, limit: number): Rows {
  const sorted = rows.toSorted((one, other) => other.loaded + other.deferred - one.loaded - one.deferred);
  const others = sorted.slice(limit);
  const shown = sorted.slice(0, limit);
  const groups = { counted: shown.filter((row) => row.counted), alternatives: shown.filter((row) => !row.counted) };
  if (others.length === 0) return groups;
  const tokens = others.reduce((total, row) => total + (row.counted ? row.loaded + row.deferred : 0), 0);
  return {
    ...groups,
    rest: `Not shown, but in the totals: ${others.length.toLocaleString("en-US")} more, ${approximately(tokens)} tokens.`,
  };
}

export interface Total {
  readonly label: string;
  readonly tokens: number;
  readonly remark: string;
}

export function totalsOf({ beforeDeferring: before, afterDeferring: after, loaded, deferred }: Budget): Total[] {
  if (after === undefined) return [{ label: "Total", tokens: loaded, remark: "" }];
  const percent = Math.abs(Math.trunc((1 - after / before) * 100));
  const change = `${percent}% ${after > before ? "more" : "less"}`;
  return [
    { label: "Before deferring", tokens: before, remark: deferred > 0 ? "with every tool loaded" : "as it is now" },
    {
      label: "After deferring",
      tokens: after,
      remark: `${change}, ${deferred > 0 ? "as it is now" : "if you adopt tool search"}`,
    },
  ];
}
