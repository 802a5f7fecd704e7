/** Decodes string literals while remembering where each character is written. */
import { type Language, locate, type Piece, type Region, type Span, textAt } from "../values/source";
import type { StringValue, Value } from "../values/value";

export interface Decoded {
  readonly value: string;
  readonly pieces: readonly Piece[];
}

/** How a kind of literal spells special characters. */
export interface Escapes {
  /** Global; matches one escape sequence. */
  readonly pattern: RegExp;
  decode(sequence: string): string;
}

const NAMED: Readonly<Record<string, string>> = { n: "\n", r: "\r", t: "\t", b: "\b", f: "\f", v: "\v" };

function decodeBackslash(sequence: string, keepUnknown: boolean): string {
  const body = sequence.slice(1);
  if (/^[0-7]/.test(body)) return String.fromCharCode(Number.parseInt(body, 8));
  if (body.length > 2)
    return String.fromCodePoint(Math.min(Number.parseInt(body.replace(/[^\da-f]/gi, ""), 16), 0x10ffff));
  if (body.endsWith("\n")) return "";
  return NAMED[body] ?? (keepUnknown && !"\\'\"".includes(body) ? sequence : body);
}

const BACKSLASH = /\\(?:u\{[\da-fA-F]+\}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|x[\da-fA-F]{2}|[0-3]?[0-7]{1,2}|\r\n|[\s\S])/g;

export const C_ESCAPES: Escapes = { pattern: BACKSLASH, decode: (sequence) => decodeBackslash(sequence, false) };
const PYTHON_ESCAPES: Escapes = { pattern: BACKSLASH, decode: (sequence) => decodeBackslash(sequence, true) };
const FORMAT_ESCAPES: Escapes = {
  pattern: new RegExp(`${BACKSLASH.source}|\\{\\{|\\}\\}`, "g"),
  decode: (sequence) => (sequence.startsWith("\\") ? decodeBackslash(sequence, true) : sequence.charAt(0)),
};

const RAW_FORMAT_ESCAPES: Escapes = { pattern: /\{\{|\}\}/g, decode: (sequence) => sequence.charAt(0) };

/** Decodes the text at `content`, which lies between a literal's quotes. */
export function decode(content: Span, escapes: Escapes | undefined, region: Region): Decoded {
  const raw = textAt(content);
  const pieces: Piece[] = [];
  let value = "";
  let read = 0;
  function take(text: string, until: number): void {
    const at = { file: content.file, start: content.start + read, end: content.start + until };
    if (text || (pieces.length === 0 && until === raw.length))
      pieces.push({ offset: value.length, length: text.length, at, region });
    value += text;
    read = until;
  }
  for (const match of escapes ? raw.matchAll(escapes.pattern) : []) {
    take(raw.slice(read, match.index), match.index);
    take(escapes?.decode(match[0]) ?? "", match.index + match[0].length);
  }
  take(raw.slice(read), raw.length);
  return { value, pieces };
}

/** The rules of a quoted literal, from its opening such as `f"""`. */
export function quotingOf(opening: string, language: Language): { escapes: Escapes | undefined; region: Region } {
  const quote = opening.replace(/^[a-z]+/i, "");
  const prefix = opening.slice(0, -quote.length).toLowerCase();
  const isRaw = prefix.includes("r");
  const isFormat = prefix.includes("f");
  const spansLines = quote.length === 3 || quote === "`";
  function encode(text: string): string | undefined {
    const braced = isFormat ? text.replace(/[{}]/g, "$&$&") : text;
    if (isRaw) return braced.includes(quote) ? undefined : braced;
    let escaped = braced.replaceAll("\\", "\\\\").replaceAll(quote, `\\${quote}`);
    if (quote === "`") escaped = escaped.replaceAll("${", "\\${");
    return spansLines ? escaped : escaped.replaceAll("\n", "\\n").replaceAll("\r", "\\r").replaceAll("\t", "\\t");
  }
  const cooked = isFormat ? FORMAT_ESCAPES : language === "python" ? PYTHON_ESCAPES : C_ESCAPES;
  const raw = isFormat ? RAW_FORMAT_ESCAPES : undefined;
  return { escapes: isRaw ? raw : cooked, region: { encode } };
}

const OPENING = /^[a-zA-Z]{0,2}("""|'''|["'`])/;

/** Decodes the quoted literal at `at`. */
export function decodeLiteral(at: Span): Decoded | undefined {
  const raw = textAt(at);
  const [opening, quote] = OPENING.exec(raw) ?? [];
  if (!opening || !quote) return undefined;
  const isClosed = raw.length >= opening.length + quote.length && raw.endsWith(quote);
  const content = { file: at.file, start: at.start + opening.length, end: at.end - (isClosed ? quote.length : 0) };
  const { escapes, region } = quotingOf(opening, at.file.language);
  return decode(content, escapes, region);
}

export function piecesOf(string: StringValue): readonly Piece[] {
  return string.pieces ?? decodeLiteral(string.at)?.pieces ?? [];
}

export function concatenate(at: Span, parts: readonly StringValue[]): StringValue {
  const pieces: Piece[] = [];
  const fills = new Map<number, Value>();
  let value = "";
  for (const part of parts) {
    for (const [offset, fill] of part.fills ?? []) fills.set(offset + value.length, fill);
    for (const { offset, length, at, region } of piecesOf(part))
      pieces.push({ offset: offset + value.length, length, at, region });
    value += part.value;
  }
  return { kind: "string", at, value, pieces, fills };
}

/** A part of a string, placed where that part is written. */
export function substring(string: StringValue, start: number, end: number): StringValue {
  if (start === 0 && end === string.value.length) return string;
  const all = piecesOf(string);
  const pieces = all.flatMap((piece) => {
    const from = Math.max(start, piece.offset);
    const to = Math.min(end, piece.offset + piece.length);
    const at = from < to && locate([piece], from, to)?.at;
    return at ? [{ offset: from - start, length: to - from, at, region: piece.region }] : [];
  });
  return {
    kind: "string",
    at: locate(all, start, end)?.at ?? string.at,
    value: string.value.slice(start, end),
    pieces,
  };
}
