/** Adds and removes entries of a written list, keeping its commas, line breaks and comments. */
import type { Span, TextEdit } from "../../values/source";
import type { Layout } from "../../values/value";
import { keepingComments } from "./comments";
import { indentationAt, type Style, styleAt } from "./print";

export interface Addition {
  /** The index of the entry that it goes before. */
  readonly before?: number;
  print(style: Style): string;
}

export interface EntryChanges {
  readonly additions: Addition[];
  readonly removals: Set<Span>;
}

const SPACE_AND_COMMENTS = /(?:\s|\/\/.*|#.*|\/\*[\s\S]*?\*\/)*/y;
const REST_OF_LINE = /[ \t]*(?:\/\/.*|#.*|\/\*.*?\*\/[ \t]*)?(?=\r?\n)/y;

const LINE_END = /(?:[ \t,]|\/\*(?:(?!\*\/).)*\*\/)*(?:\/\/.*|#.*)?\r?\n/y;
/** A line that ends in a comma is an entry that was switched off, and no remark on the next one. */
const COMMENT_ABOVE = /(?<=\n)(?:[ \t]*(?:\/\/|#)(?!.*,\s*?\n).*\r?\n)+$/;

export function editEntries(layout: Layout, { additions, removals }: EntryChanges): TextEdit[] {
  if (layout.style === "words") return editWords(layout, { additions, removals });
  const style = entryStyle(layout);
  const isPlaced = ({ before = -1 }: Addition): boolean => layout.entries[before] !== undefined;
  const placed = additions.filter(isPlaced);
  const appended = additions.filter((addition) => !isPlaced(addition)).map((addition) => addition.print(style));
  const separator = style.indent ? `,${style.newline}${style.indent.line}` : ", ";
  const edits = placed.map((addition) => {
    const { start } = layout.entries[addition.before ?? 0] ?? layout.at;
    return edit(layout, start, start, addition.print(style) + separator);
  });

  const [vacated, ...others] = [...removals].sort((one, other) => one.start - other.start);
  if (vacated && appended.length > 0) {
    const trailer = trailingComment(vacated, layout);
    // What is added takes the place of what goes, so that the two never compete for a comma.
    return [
      ...edits,
      keepingComments({ ...vacated, text: appended.join(separator) }),
      ...trailer,
      ...remove(layout, new Set(others)),
    ];
  }
  return [...edits, ...remove(layout, removals), ...append(layout, appended, separator, style)];
}

/** The removal of the comment after an entry that has its line to itself. */
function trailingComment(entry: Span, layout: Layout): TextEdit[] {
  const { text } = entry.file;
  const start = matchEnd(/(?:[ \t]*,)?/y, text, entry.end) ?? entry.end;
  const end = startsLine(entry) ? matchEnd(REST_OF_LINE, text, start) : undefined;
  return end !== undefined && end > start ? [edit(layout, start, end, "")] : [];
}

/** The style of a new entry: on a line of its own where the last one is. */
export function entryStyle(layout: Layout): Style {
  const style = styleAt(layout.at);
  const last = layout.entries.at(-1);
  if (!last || !startsLine(last)) return style;
  const { text } = layout.at.file;
  const line = indentationAt(text, last.start);
  return { ...style, indent: { line, step: line.slice(indentationAt(text, layout.at.start).length) || "  " } };
}

function append(layout: Layout, texts: readonly string[], separator: string, style: Style): TextEdit[] {
  if (texts.length === 0) return [];
  const added = texts.join(separator);
  const last = layout.entries.at(-1);
  if (!last) {
    const padding = layout.style === "object" ? style.padding : "";
    return [edit(layout, layout.at.start + 1, layout.at.start + 1, padding + added + padding)];
  }
  const commaEnd = commaAfter(last, layout);
  const lineEnd = style.indent && matchEnd(REST_OF_LINE, last.file.text, commaEnd ?? last.end);
  if (lineEnd === undefined) return [edit(layout, last.end, last.end, separator + added)];
  const newLine = separator.slice(1) + added;
  if (commaEnd !== undefined) return [edit(layout, lineEnd, lineEnd, `${newLine},`)];
  return [edit(layout, last.end, lineEnd, `,${last.file.text.slice(last.end, lineEnd)}${newLine}`)];
}

function remove(layout: Layout, removals: ReadonlySet<Span>): TextEdit[] {
  if (removals.size === 0) return [];
  const { text } = layout.at.file;
  const lastKept = layout.entries.findLastIndex((entry) => !removals.has(entry));
  const isBracketAttached = /^[ \t,]*.$/.test(text.slice(layout.entries.at(-1)?.end, layout.at.end));
  const cuts: [number, number][] = [];
  const lineCuts = new Set<number>();
  for (const entry of removals) {
    const index = layout.entries.indexOf(entry);
    const commaEnd = commaAfter(entry, layout);
    const isCommaNext = commaEnd !== undefined && text.slice(entry.end, commaEnd).trim() === ",";
    if (commaEnd !== undefined && !isCommaNext) cuts.push([commaEnd - 1, commaEnd]);
    const end = isCommaNext ? commaEnd : entry.end;
    const indented = entry.start - spaceBefore(text, entry.start);
    const lineEnd = matchEnd(/[ \t]*\r?\n/y, text, end);
    const previous = layout.entries[index - 1];
    const isGapBare = previous && isBare(text.slice(previous.end, entry.start));
    const ownLines = linesOf(entry, layout, removals);
    if (ownLines) lineCuts.add(ownLines[0]);
    // A bracket that closed the last entry's line moves up with it, unless a comment is in the way.
    if (index > lastKept && isBracketAttached && isGapBare && startsLine(entry))
      cuts.push([commaAfter(previous, layout) ?? previous.end, end]);
    else if (ownLines) cuts.push(ownLines);
    else if (startsLine(entry)) cuts.push([entry.start, matchEnd(/[ \t]*/y, text, end) ?? end]);
    else if (index > lastKept || lineEnd) cuts.push([indented, end]);
    else cuts.push([entry.start, matchEnd(/[ \t]*/y, text, end) ?? end]);
  }
  cuts.push(...closingUp(layout, removals));
  const kept = layout.entries[lastKept];
  const last = layout.entries.at(-1);
  const danglingComma =
    kept && last && kept !== last && commaAfter(last, layout) === undefined && commaAfter(kept, layout);
  if (danglingComma) cuts.push([danglingComma - 1, danglingComma]);

  const edits: TextEdit[] = [];
  for (const [start, end] of cuts.sort((one, other) => one[0] - other[0])) {
    const joined = start <= (edits.at(-1)?.end ?? -1) ? edits.pop() : undefined;
    edits.push(edit(layout, joined?.start ?? start, Math.max(end, joined?.end ?? end), ""));
  }
  return edits.map((cut) => (lineCuts.has(cut.start) ? cut : keepingComments(cut)));
}

/** The whole lines of an entry that has them to itself, with its comments. */
function linesOf(entry: Span, { at, entries }: Layout, removals: ReadonlySet<Span>): [number, number] | undefined {
  const { text } = entry.file;
  const lineEnd = startsLine(entry) ? matchEnd(LINE_END, text, entry.end) : undefined;
  if (lineEnd === undefined) return undefined;
  const lineStart = entry.start - spaceBefore(text, entry.start);
  const index = entries.indexOf(entry);
  // A comment above also heads the entries that follow it directly, and stays if one of them does.
  const above = COMMENT_ABOVE.exec(text.slice(entries[index - 1]?.end ?? at.start, lineStart))?.[0] ?? "";
  const next = above ? entries.find((later) => later.start > entry.start && !removals.has(later)) : undefined;
  const isHeading = next !== undefined && !/\n[ \t]*[\r\n/#]/.test(text.slice(entry.end, next.start));
  return [lineStart - (isHeading ? 0 : above.length), lineEnd];
}

/** Where the first entry followed the bracket on its line, the first that stays moves up in its place. */
function closingUp({ at, entries }: Layout, removals: ReadonlySet<Span>): [number, number][] {
  const index = entries.findIndex((entry) => !removals.has(entry));
  const [first, lastRemoved, firstKept] = [entries[0], entries[index - 1], entries[index]];
  if (!first || !lastRemoved || !firstKept || startsLine(first)) return [];
  return isBare(at.file.text.slice(lastRemoved.end, firstKept.start)) ? [[first.start, firstKept.start]] : [];
}

/** The text between two entries holds no comment. */
function isBare(gap: string): boolean {
  return /^[\s,]*$/.test(gap);
}

/** A shell command's arguments, which a space or a continued line separates. */
function editWords(layout: Layout, { additions, removals }: EntryChanges): TextEdit[] {
  const { text } = layout.at.file;
  const gapStart = (index: number): number => layout.entries[index - 1]?.end ?? layout.at.start;
  const removed = layout.entries.flatMap((entry, index) =>
    removals.has(entry) ? [edit(layout, gapStart(index), entry.end, "")] : [],
  );
  const added = additions.map((addition) => {
    const index = addition.before ?? layout.entries.length;
    const gap = text.slice(gapStart(index), layout.entries[index]?.start ?? gapStart(index)) || " ";
    return edit(layout, gapStart(index), gapStart(index), gap + addition.print(styleAt(layout.at)));
  });
  return [...added, ...removed];
}

function edit(layout: Layout, start: number, end: number, text: string): TextEdit {
  return { file: layout.at.file, start, end, text };
}

function commaAfter(entry: Span, layout: Layout): number | undefined {
  const { text } = entry.file;
  const position = matchEnd(SPACE_AND_COMMENTS, text, entry.end) ?? entry.end;
  return text[position] === "," && position < layout.at.end ? position + 1 : undefined;
}

function startsLine({ file: { text }, start }: Span): boolean {
  return text[start - spaceBefore(text, start) - 1] === "\n";
}

function spaceBefore(text: string, offset: number): number {
  let count = 0;
  while (text[offset - count - 1] === " " || text[offset - count - 1] === "\t") count++;
  return count;
}

function matchEnd(sticky: RegExp, text: string, offset: number): number | undefined {
  sticky.lastIndex = offset;
  return sticky.test(text) ? sticky.lastIndex : undefined;
}
