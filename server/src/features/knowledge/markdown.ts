const CODE_SPAN = /((?<!`)`[^`]+`(?!`))/;
// In a table, these could cut a span open, so a span that holds one is escaped like other text.
const CUTS_SPAN = /[|\\]/;
// The last three alternatives are what a renderer would turn into a link by itself.
const MARKUP = /[\\`*_[\]<>|~&#]|@|:(?=\/\/)|(?<=www)\./gi;

/** Catalog text, which a user may have written, on one line. Code spans stay, and all other markup becomes text. */
export function prose(text: string): string {
  return text
    .replace(/\s+/g, " ")
    .split(CODE_SPAN)
    .map((part, index) => (index % 2 === 1 && !CUTS_SPAN.test(part) ? part : part.replace(MARKUP, "\\$&")))
    .join("");
}

export function code(text: string): string {
  return prose(`\`${text}\``);
}

type Cells = readonly string[];

/** Cells must be escaped already. */
export function table(header: Cells, rows: readonly Cells[]): string {
  return [header, header.map(() => ":--"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

export const CELL_GAP = "&emsp;";

/** A hover's cells have no padding, and all its columns would wrap where the last one alone should. */
export function hoverTable(header: Cells, rows: readonly Cells[]): string {
  const spaced = (cell: string): string => cell.replaceAll(" ", "\u00A0") + CELL_GAP;
  const line = (cells: Cells): Cells => [...cells.slice(0, -1).map(spaced), ...cells.slice(-1)];
  return table(line(header), rows.map(line));
}

export type Optional = string | false | undefined;

export function bullets(items: readonly Optional[]): string {
  return items.flatMap((item) => (item ? [`- ${item}`] : [])).join("\n");
}

/** A terminal shows each on a line of its own. A hover, which has little height, runs them together. */
export function lines(items: readonly Optional[]): string {
  return items.filter(Boolean).join("\n");
}

export function paragraphs(blocks: readonly Optional[]): string {
  return blocks.filter(Boolean).join("\n\n");
}

export function sentences(parts: readonly Optional[]): string {
  return parts.filter(Boolean).join(" ");
}

/** A bullet's text, or nothing where there is no value. */
export function labelled(label: string, value: Optional): Optional {
  return value && `**${label}:** ${value}`;
}

export function docsLink(url: string): string {
  return `[Official docs](${url})`;
}
