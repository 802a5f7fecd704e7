import { createScanner, ParseErrorCode, SyntaxKind, visit } from "jsonc-parser";
import { ALWAYS } from "../values/guard";
import { checkParts } from "../values/limits";
import { LimitError, MAX_NESTING, type SourceFile, type Span, textAt } from "../values/source";
import {
  type Container,
  type Definite,
  type Field,
  HOLE,
  type Item,
  partialText,
  type StringValue,
  unknown,
} from "../values/value";
import type { Writable } from "../values/writable";
import { piecesOf } from "./strings";

export interface JsonDocument {
  /** One value for JSON, one a line for JSON Lines. */
  readonly roots: readonly Definite[];
  readonly errors: readonly Span[];
  /** Every span of its values, each once. */
  readonly spans: readonly Span[];
}

/** After one of these the nesting of what follows cannot be trusted, so reading stops. */
const DERAILING: ReadonlySet<ParseErrorCode> = new Set([
  ParseErrorCode.UnexpectedEndOfString,
  ParseErrorCode.CloseBraceExpected,
  ParseErrorCode.CloseBracketExpected,
  ParseErrorCode.PropertyNameExpected,
]);

interface Collector {
  readonly roots: Definite[];
  readonly errors: Span[];
  readonly spans: Span[];
  readonly fills: StringValue["fills"];
  readonly depth: number;
  parts: number;
}

interface Frame {
  readonly value: Writable<Extract<Definite, { kind: "list" | "object" }>>;
  readonly at: Writable<Span>;
  readonly entries: Span[];
  readonly items?: Item[];
  readonly fields?: Map<string, Field>;
  key?: { readonly name: string; readonly at: Span };
}

export function readJson(file: SourceFile, fills?: StringValue["fills"]): JsonDocument {
  const { text } = file;
  const document: Collector = { roots: [], errors: [], spans: [], fills, depth: 0, parts: 0 };
  // The scanner builds a string from a piece for each escape, before we hear of it.
  for (let at = text.indexOf("\\"); at >= 0; at = text.indexOf("\\", at + 2)) countPart(document);
  if (file.language !== "jsonl") readValue(file, 0, text.replace(/^\uFEFF/, " "), document);
  else
    for (const line of text.matchAll(/[^\n]+/g)) readValue(file, line.index, line[0].replace(/^\uFEFF/, " "), document);
  return document;
}

/** The list or object at `at`, which lies `depth` levels deep. Undefined unless that is all and exactly what is there. */
export function readJsonPart(at: Span, depth: number): { value: Container; spans: Span[] } | undefined {
  const part: Collector = { roots: [], errors: [], spans: [], fills: undefined, depth, parts: 0 };
  // A slice would keep the whole of this version of the text alive.
  readValue(at.file, at.start, structuredClone(textAt(at)), part);
  const [value] = part.roots;
  const isWhole = part.errors.length === 0 && value?.at.end === at.end;
  return isWhole && (value.kind === "list" || value.kind === "object") ? { value, spans: part.spans } : undefined;
}

/** Reads JSON that is written inside a string, as in a curl command. */
export function readEmbeddedJson(string: StringValue): Definite {
  const { path } = string.at.file;
  const { roots } = readJson({ path, language: "json", text: string.value, pieces: piecesOf(string) }, string.fills);
  return roots[0] ?? unknown(string.at);
}

function countPart(collector: Collector): void {
  checkParts(++collector.parts, "keys, values and escapes");
}

function readValue(file: SourceFile, base: number, text: string, into: Collector): void {
  const stack: Frame[] = [];
  let derailed = false;

  function spanOf(offset: number, length: number): Span {
    countPart(into);
    const span = { file, start: base + offset, end: base + offset + length };
    into.spans.push(span);
    return span;
  }

  function attach(written: Definite): void {
    const frame = stack.at(-1);
    const layout = frame?.value.layout;
    if (!frame || !layout) return void into.roots.push(written);
    const value = (written.at.end - written.at.start === 3 && into.fills?.get(written.at.start + 1)) || written;
    const { key } = frame;
    const at = key ? { file, start: key.at.start, end: written.at.end } : written.at;
    if (key) into.spans.push(at);
    const entry = { layout, at, valueAt: written.at };
    frame.entries.push(at);
    frame.items?.push({ value, when: ALWAYS, entry });
    if (key) frame.fields?.set(key.name, { keyAt: key.at, value, entry });
    frame.key = undefined;
  }

  function begin(style: "list" | "object", offset: number): void {
    if (derailed) return;
    if (into.depth + stack.length >= MAX_NESTING)
      throw new LimitError(`it is nested more than ${MAX_NESTING} levels deep`);
    const at = spanOf(offset, text.length - offset);
    const entries: Span[] = [];
    const layout = { at, style, entries };
    if (style === "list") {
      const items: Item[] = [];
      stack.push({ value: { kind: "list", at, items, open: false, layout }, at, entries, items });
    } else {
      const fields = new Map<string, Field>();
      stack.push({ value: { kind: "object", at, fields, open: false, layout }, at, entries, fields });
    }
  }

  function end(offset: number, length: number): void {
    const frame = derailed ? undefined : stack.pop();
    if (!frame) return;
    frame.at.end = base + offset + length;
    attach(frame.value as Definite);
  }

  visit(
    text,
    {
      onObjectBegin: (offset) => begin("object", offset),
      onArrayBegin: (offset) => begin("list", offset),
      onObjectEnd: end,
      onArrayEnd: end,
      onObjectProperty(name, offset, length) {
        const frame = stack.at(-1);
        if (frame && !derailed) frame.key = { name, at: spanOf(offset, length) };
      },
      onLiteralValue(literal: string | number | boolean | null, offset, length) {
        if (!derailed) attach(scalar(literal, spanOf(offset, length)));
      },
      onError(code, offset, length) {
        if (derailed) return;
        into.errors.push(spanOf(offset, length));
        derailed = DERAILING.has(code);
        const frame = stack.at(-1);
        if (!frame || code === ParseErrorCode.CommaExpected) return;
        // A value that cannot be read, such as a shell variable, leaves the other keys of its object as they are.
        if (frame.key && code === ParseErrorCode.InvalidSymbol) attach(unknown(spanOf(offset, length)));
        else if (frame.key || frame.items || code !== ParseErrorCode.ValueExpected) frame.value.open = true;
      },
    },
    { allowTrailingComma: true, allowEmptyContent: true },
  );

  for (let frame = stack.pop(); frame; frame = stack.pop()) {
    frame.value.open = true;
    attach(frame.value as Definite);
  }
}

function scalar(value: string | number | boolean | null, at: Span): Definite {
  if (typeof value === "number") return { kind: "number", at, value };
  if (typeof value === "boolean") return { kind: "boolean", at, value };
  if (value === null) return { kind: "null", at };
  const string: StringValue = { kind: "string", at, value };
  return at.file.pieces && value.includes(HOLE) ? partialText(string) : string;
}

export function isJsonComment(text: string, offset: number): boolean {
  const scanner = createScanner(text, false);
  let kind = scanner.scan();
  while (kind !== SyntaxKind.EOF && scanner.getPosition() <= offset) kind = scanner.scan();
  return kind === SyntaxKind.LineCommentTrivia || kind === SyntaxKind.BlockCommentTrivia;
}
