export interface Result {
  readonly work: string;
  readonly unit: "ms" | "bytes";
  readonly against: string;
  /** Toolvet's figure, the one it is held against and, where it applies, the empty server's. */
  readonly figures: readonly number[];
  /** The highest ratio of the first figure to the second that meets the target, or else the largest difference. */
  readonly target: number | { readonly more: number };
}

const HEADINGS = ["Work", "Toolvet", "Against", "Its figure", "Ratio", "At most", "Floor", "Verdict"];

export function holds({ figures: [ours = Number.NaN, theirs = Number.NaN], target }: Result): boolean {
  return typeof target === "number" ? ours / theirs <= target : ours - theirs <= target.more;
}

/** A Markdown table, aligned for a terminal. */
export function formatTable(results: readonly Result[]): string {
  const rows = [HEADINGS, ...results.map(cellsOf)];
  const widths = HEADINGS.map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  const rule = widths.map((width) => "-".repeat(width));
  return rows
    .toSpliced(1, 0, rule)
    .map((row) => `| ${row.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(" | ")} |`)
    .join("\n");
}

function cellsOf(result: Result): string[] {
  const [ours = Number.NaN, theirs = Number.NaN, floor] = result.figures;
  const figure = (value: number): string =>
    result.unit === "ms" ? `${value.toFixed(value < 100 ? 1 : 0)} ms` : `${(value / 1e6).toFixed(1)} MB`;
  const ratio = (value: number): string => `${(value / theirs).toFixed(2)}×`;
  return [
    result.work,
    figure(ours),
    result.against,
    figure(theirs),
    ratio(ours),
    typeof result.target === "number" ? `${result.target}×` : `${figure(result.target.more)} more`,
    floor === undefined ? "" : ratio(floor),
    holds(result) ? "holds" : "MISSED",
  ];
}
