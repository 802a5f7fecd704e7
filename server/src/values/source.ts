export type Language = "json" | "jsonl" | "typescript" | "tsx" | "python" | "notebook" | "shell" | "markdown" | "yaml";

export interface SourceFile {
  /** Absolute with forward slashes, or a URI for a document that is not on disk. */
  readonly path: string;
  readonly language: Language;
  readonly text: string;
  /** Set where the text is put together from other text: a notebook's cells, or JSON inside a string. */
  readonly pieces?: readonly Piece[];
}

/** UTF-16 offsets into a file's text. */
export interface Span {
  readonly file: SourceFile;
  readonly start: number;
  readonly end: number;
}

/** Says where `length` characters of a decoded text, from `offset` on, are written. */
export interface Piece {
  readonly offset: number;
  readonly length: number;
  readonly at: Span;
  readonly region: Region;
}

/** One literal or cell. An edit may cover several pieces only when they share their region. */
export interface Region {
  /** Escapes text for this place. Undefined where it cannot be written there. */
  encode(text: string): string | undefined;
}

export interface TextEdit extends Span {
  readonly text: string;
}

/** Input past a stated limit. The message names the limit, and the caller adds the file. */
export class LimitError extends Error {}

export const MAX_NESTING = 400;

export function textAt(span: Span): string {
  return span.file.text.slice(span.start, span.end);
}

export function contains(span: Span, file: SourceFile, offset: number): boolean {
  return span.file === file && span.start <= offset && offset <= span.end;
}

/** Identifies a place across analyses of the same text. */
export function spanKey(span: Span): string {
  const { file, start, end } = outermost(span);
  return `${file.path}:${start}:${end}`;
}

/** Where a span of an embedded text stands in the file that a person edits. */
export function outermost(span: Span): Span {
  const outer = span.file.pieces && locate(span.file.pieces, span.start, span.end);
  return outer ? outermost(outer.at) : span;
}

/** Maps a range of decoded text to where it is written. `region` is set when the range can be edited as one. */
export function locate(
  pieces: readonly Piece[],
  start: number,
  end: number,
): { at: Span; region?: Region } | undefined {
  // An insertion belongs to the text before it, so that it stays inside that text's cell or literal.
  const last = pieceAt(pieces, Math.max(end - 1, 0));
  const first = end > start ? pieceAt(pieces, start) : last;
  if (!first || !last) return undefined;
  const from = positionIn(first, start);
  const to = positionIn(last, end);
  if (first.at.file !== last.at.file || to < from) return { at: { ...first.at, start: from } };
  const at = { file: first.at.file, start: from, end: to };
  const exact = start >= first.offset && end <= last.offset + last.length;
  return exact && first.region === last.region ? { at, region: first.region } : { at };
}

/** The offset in an embedded text that stands for an offset in the file around it. */
export function offsetWithin(embedded: SourceFile, file: SourceFile, offset: number): number | undefined {
  if (embedded === file) return offset;
  for (const piece of embedded.pieces ?? []) {
    const inner = offsetWithin(piece.at.file, file, offset);
    if (inner !== undefined && contains(piece.at, piece.at.file, inner)) {
      return piece.offset + Math.min(inner - piece.at.start, piece.length);
    }
  }
  return undefined;
}

function positionIn(piece: Piece, offset: number): number {
  if (offset >= piece.offset + piece.length) return piece.at.end;
  return Math.min(piece.at.start + Math.max(offset - piece.offset, 0), piece.at.end);
}

function pieceAt(pieces: readonly Piece[], offset: number): Piece | undefined {
  let low = 0;
  let high = pieces.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((pieces[middle]?.offset ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return pieces[low];
}

/** Another party to a finding. */
export interface Related {
  readonly at: Span;
  readonly message: string;
}
