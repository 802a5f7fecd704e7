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

/** A hover's cells have no padding. */
export const CELL_GAP = "&emsp;";

/** Cells must be escaped already. `gap` follows each but the last. */
export function table(header: readonly string[], rows: readonly (readonly string[])[], gap = ""): string {
  const line = (cells: readonly string[], between: string): string => `| ${cells.join(`${between} | `)} |`;
  const alignments = header.map(() => ":--");
  return [line(header, gap), line(alignments, ""), ...rows.map((cells) => line(cells, gap))].join("\n");
}

type Optional = string | false | undefined;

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
