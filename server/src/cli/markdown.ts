/** Lays out the Markdown of the knowledge cards for a terminal. */
import { stripVTControlCharacters } from "node:util";
import { hasColour, paint, printable, widthOf } from "./terminal";

const INLINE = /\\(.)|`([^`]+)`|\*\*(.+?)\*\*|\[([^\]]+)\]\(([^)]+)\)/g;
/** Fenced code, or else the lines up to a blank one. */
const BLOCK = /^```[\s\S]*?^```$|.+(?:\n.+)*/gm;
const COLUMN_GAP = "  ";
const MIN_COLUMN_WIDTH = 20;

export function renderMarkdown(markdown: string, width: number): string[] {
  return (markdown.match(BLOCK) ?? []).flatMap((block, index) => [
    ...(index > 0 ? [""] : []),
    ...renderBlock(block.split("\n").map(printable), width),
  ]);
}

function renderBlock(lines: readonly string[], width: number): string[] {
  if (lines[0]?.startsWith("```")) return lines.slice(1, -1).map((line) => `  ${line}`);
  if (lines[0]?.startsWith("|")) return renderTable(lines, width);
  return lines.flatMap((line) =>
    line.startsWith("- ")
      ? wrap(inline(line.slice(2)), width - 2).map((part, index) => `${index === 0 ? "-" : " "} ${part}`)
      : wrap(inline(line), width),
  );
}

/** The widest column gives way where the table does not fit. */
function renderTable(lines: readonly string[], width: number): string[] {
  const rows = lines.filter((_, index) => index !== 1).map((line) => line.slice(2, -2).split(" | ").map(inline));
  const natural = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => visibleWidth(row[column] ?? ""))));
  const excess = natural.reduce((sum, columnWidth) => sum + columnWidth + COLUMN_GAP.length, 0) - width;
  const widest = natural.indexOf(Math.max(...natural));
  const widths = natural.map((columnWidth, column) =>
    column === widest && excess > 0 ? Math.max(columnWidth - excess, MIN_COLUMN_WIDTH) : columnWidth,
  );
  const [header = [], ...body] = rows.map((row) => {
    const cells = widths.map((columnWidth, column) => wrap(row[column] ?? "", columnWidth));
    return Array.from({ length: Math.max(...cells.map((cell) => cell.length)) }, (_, line) =>
      cells
        .map((cell, column) => padded(cell[line] ?? "", widths[column] ?? 0))
        .join(COLUMN_GAP)
        .trimEnd(),
    );
  });
  return [...header, widths.map((columnWidth) => "-".repeat(columnWidth)).join(COLUMN_GAP), ...body.flat()];
}

function inline(text: string): string {
  return text.replace(INLINE, (_, escaped?: string, code?: string, bold?: string, label?: string, url?: string) => {
    if (code) return hasColour ? paint("cyan", code) : `\`${code}\``;
    if (bold) return paint("bold", inline(bold));
    return escaped ?? `${label}: ${url}`;
  });
}

function wrap(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length > 0 && visibleWidth(longer) <= width) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

function padded(text: string, width: number): string {
  return text + " ".repeat(Math.max(width - visibleWidth(text), 0));
}

function visibleWidth(text: string): number {
  return widthOf(stripVTControlCharacters(text));
}
