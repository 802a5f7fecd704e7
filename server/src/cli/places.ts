import { relative, sep } from "node:path";
import { getOrCompute } from "../values/memo";
import { outermost, type SourceFile, type Span } from "../values/source";

/** Lines and columns count from 1, and columns in UTF-16 units, as editors do. */
export interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

const lineStartsByFile = new WeakMap<SourceFile, readonly number[]>();

export function placeOf(span: Span): Place {
  const { file, start, end } = outermost(span);
  const from = positionOf(file, start);
  const to = positionOf(file, end);
  return { file: displayPath(file.path), ...from, endLine: to.line, endColumn: to.column };
}

export function formatPlace({ file, line, column }: Pick<Place, "file" | "line" | "column">): string {
  return `${file}:${line}:${column}`;
}

/** From the working folder, with forward slashes. */
export function displayPath(path: string): string {
  return relative(process.cwd(), path).replaceAll(sep, "/") || ".";
}

function positionOf(file: SourceFile, offset: number): { line: number; column: number } {
  const starts = lineStartsOf(file);
  let low = 0;
  let high = starts.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return { line: low + 1, column: offset - (starts[low] ?? 0) + 1 };
}

function lineStartsOf(file: SourceFile): readonly number[] {
  return getOrCompute(lineStartsByFile, file, () => [
    0,
    ...Array.from(file.text.matchAll(/\r\n?|\n/g), (lineEnd) => lineEnd.index + lineEnd[0].length),
  ]);
}
