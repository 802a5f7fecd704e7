import { type MarkupContent, MarkupKind } from "vscode-languageserver/node";
import { CELL_GAP } from "../features/knowledge/markdown";

/** Our Markdown in the format that the client prefers. One that names none gets plain text. */
export function toMarkup(markdown: string, formats: readonly MarkupKind[] = []): MarkupContent {
  return formats[0] === MarkupKind.Markdown
    ? { kind: MarkupKind.Markdown, value: markdown }
    : { kind: MarkupKind.PlainText, value: markdown.split("\n\n").map(plainBlock).join("\n\n") };
}

function plainBlock(block: string): string {
  if (!block.startsWith("| ")) return plainInline(block);
  const rows = block
    .replaceAll(CELL_GAP, "")
    .replaceAll("\u00A0", " ")
    .split("\n")
    .filter((_, index) => index !== 1)
    .map((row) => row.slice(2, -2).split(" | ").map(plainInline));
  const width = (column: number): number => Math.max(...rows.map((cells) => cells[column]?.length ?? 0));
  return rows
    .map((cells) =>
      cells
        .map((cell, column) => cell.padEnd(width(column)))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}

function plainInline(text: string): string {
  return text.replace(
    /\\(.)|`([^`]*)`|\[([^\]]*)\]\(([^)]*)\)|\*\*/g,
    (_, escaped?: string, code?: string, label?: string, url?: string) =>
      escaped ?? code ?? (url ? `${label}: ${url}` : ""),
  );
}
