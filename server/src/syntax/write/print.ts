/** Prints values in the style of the text around them. */

import { getOrCompute } from "../../values/memo";
import { type SourceFile, type Span, textAt } from "../../values/source";
import { type Layout, Verbatim, type Written } from "../../values/value";

export interface Style {
  readonly dialect: "json" | "javascript" | "python";
  readonly quote: string;
  readonly quoteKeys: boolean;
  /** The space inside the braces of a one-line object. */
  readonly padding: string;
  readonly newline: string;
  /** A list that nothing gives a type keeps its strings' literal types with `as const`. */
  readonly pinsStrings?: boolean;
  /** The indentation of the line being written, and one further step. Absent where all must stay on one line. */
  readonly indent?: { readonly line: string; readonly step: string };
}

/** What a file does where the text near an edit gives no example. */
interface Habits {
  readonly quote?: string;
  readonly padding?: string;
  readonly newline: string;
}

const MAX_INLINE_LENGTH = 100;
const NEARBY_LENGTH = 2000;
const QUOTE = /["']/;
const PADDING = /\{( ?)[\w"']/;

const habitsByFile = new WeakMap<SourceFile, Habits>();

export function styleAt(at: Span): Style {
  const { text, language } = at.file;
  const dialect =
    language === "python" ? "python" : language === "typescript" || language === "tsx" ? "javascript" : "json";
  const habits = habitsOf(at.file);
  const nearby = text.slice(at.start, at.start + NEARBY_LENGTH);
  const quote = dialect === "json" ? '"' : (QUOTE.exec(nearby.slice(0, at.end - at.start))?.[0] ?? habits.quote);
  const firstKey = /^\{\s*(?:(["'])\w+\1|\w+)\s*:/.exec(nearby);
  return {
    dialect,
    quote: quote ?? '"',
    quoteKeys: dialect !== "javascript" || firstKey?.[1] !== undefined,
    padding: PADDING.exec(nearby)?.[1] ?? habits.padding ?? (dialect === "python" ? "" : " "),
    newline: habits.newline,
  };
}

function habitsOf(file: SourceFile): Habits {
  const { text } = file;
  return getOrCompute(habitsByFile, file, () => ({
    quote: QUOTE.exec(text)?.[0],
    padding: PADDING.exec(text)?.[1],
    newline: text.includes("\r\n") ? "\r\n" : "\n",
  }));
}

/** Empty far into a minified line, whose start is not worth a search for each edit. */
export function indentationAt(text: string, offset: number): string {
  const before = text.slice(Math.max(offset - NEARBY_LENGTH, 0), offset);
  const lineStart = before.lastIndexOf("\n") + 1;
  return lineStart > 0 || before.length === offset ? (/^[ \t]*/.exec(before.slice(lineStart))?.[0] ?? "") : "";
}

/** With `isBroken`, a list or object gets a line for each entry even where one line would hold it. */
export function print(value: Written, style: Style, isBroken = false): string {
  if (value instanceof Verbatim) return reindent(value.at, style);
  if (typeof value === "string") return printString(value, style) + (style.pinsStrings ? " as const" : "");
  if (value === null) return style.dialect === "python" ? "None" : "null";
  if (typeof value === "boolean" && style.dialect === "python") return value ? "True" : "False";
  if (typeof value !== "object") return String(value);

  const isList = Array.isArray(value);
  const entries = (inner: Style): string[] =>
    Object.entries(value).map(([key, item]) => (isList ? print(item, inner) : printField(key, item, "object", inner)));
  const [open, close] = isList ? "[]" : "{}";
  const inline = entries({ ...style, indent: undefined }).join(", ");
  const padding = isList || inline === "" ? "" : style.padding;
  const fits = (style.indent?.line.length ?? 0) + inline.length <= MAX_INLINE_LENGTH && !inline.includes("\n");
  if (!style.indent || inline === "" || (fits && !isBroken)) return `${open}${padding}${inline}${padding}${close}`;
  const { line, step } = style.indent;
  const separator = style.newline + line + step;
  const body = entries({ ...style, indent: { line: line + step, step } }).join(`,${separator}`);
  return `${open}${separator}${body}${style.dialect === "json" ? "" : ","}${style.newline}${line}${close}`;
}

export function printField(key: string, value: Written, form: Layout["style"], style: Style): string {
  return `${printKey(key, form, style)}${form === "keywords" ? "=" : ": "}${print(value, style)}`;
}

export function printKey(key: string, form: Layout["style"], style: Style): string {
  const isBare = form === "keywords" || (!style.quoteKeys && /^[A-Za-z_$][\w$]*$/.test(key));
  return isBare ? key : printString(key, style);
}

function printString(value: string, { quote }: Style): string {
  const json = JSON.stringify(value);
  return quote === '"' ? json : `'${json.slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;
}

/** Matches what stands for a copy inside embedded JSON, with its offsets there. */
export const COPY_MARK = /\uFDD0(\d+-\d+)\uFDD0/;

function reindent(at: Span, style: Style): string {
  // The decoded text has lost the string's expansions, so the copy is taken from the string itself later.
  if (at.file.language === "json" && at.file.pieces) return `\uFDD0${at.start}-${at.end}\uFDD0`;
  const text = textAt(at);
  // A string that spans lines would change its value.
  if (!style.indent || /`|"""|'''/.test(text)) return text;
  return text.replaceAll(`\n${indentationAt(at.file.text, at.start)}`, `\n${style.indent.line}`);
}
