/** A budget for a terminal. */
import type { Budget, BudgetRow } from "./budget";
import { ALTERNATIVES, approximately, figureOf, headline, largestRows, remarksOn, totalsOf } from "./figures";

const BAR_WIDTH = 24;
const MAX_ROWS = 500;
const MAX_NAME_LENGTH = 128;

export function renderBudgetText(budget: Budget): string {
  const { counted, alternatives, rest } = largestRows(budget, MAX_ROWS);
  const prompt = { name: "(tool-use system prompt)", loaded: budget.prompt, deferred: 0, counted: true };
  const rows = budget.prompt > 0 ? [...counted, prompt] : counted;
  const largest = Math.max(1, ...[...rows, ...alternatives].map((row) => row.loaded + row.deferred));
  const totals = totalsOf(budget);
  const width = Math.max(0, ...[...rows, ...alternatives].map((row) => figureOf(row).length));
  // Names come last, so that wide characters cannot push the bars out of line.
  const line = (row: BudgetRow): string => `  ${bar(row, largest)}  ${figureOf(row).padStart(width)}  ${label(row)}`;
  const lines = [
    `Estimate${budget.model ? ` for ${budget.model.label}` : ""}: ${headline(budget)}`,
    "",
    ...rows.map(line),
    ...(alternatives.length > 0 ? ["", `  ${ALTERNATIVES}:`, ...alternatives.map(line)] : []),
    ...(rest ? [`  ${rest}`] : []),
    ...(rows.length > 0 ? [""] : []),
    ...totals.map(({ label, tokens, remark }) => `  ${label}: ${approximately(tokens)}${remark && ` (${remark})`}`),
    ...(budget.unseen.length > 0 ? ["", "  Not seen:", ...budget.unseen.map((note) => `  - ${note}`)] : []),
  ];
  return `${lines.map(harmless).join("\n")}\n`;
}

function bar({ loaded, deferred }: BudgetRow, largest: number): string {
  const cells = (tokens: number): number => Math.ceil((tokens / largest) * BAR_WIDTH);
  return "█"
    .repeat(cells(loaded))
    .padEnd(cells(loaded + deferred), "░")
    .padEnd(BAR_WIDTH);
}

function label(row: BudgetRow): string {
  const name = row.name.length > MAX_NAME_LENGTH ? `${row.name.slice(0, MAX_NAME_LENGTH)}…` : row.name;
  const remarks = remarksOn(row).join("; ");
  return remarks ? `${name} (${remarks})` : name;
}

/** Escape sequences, line breaks and direction overrides would let a name rewrite the screen. */
function harmless(line: string): string {
  return line.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, "\uFFFD");
}
