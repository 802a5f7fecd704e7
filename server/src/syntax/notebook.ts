/** Joins a notebook's code cells into one Python text, so that names carry from cell to cell. */
import { get, membersOf, textOf } from "../values/read";
import type { Piece, Region, SourceFile, Span } from "../values/source";
import type { Value } from "../values/value";
import { readJson } from "./json";
import { C_ESCAPES, type Decoded, decode } from "./strings";
import { indentationAt } from "./write/print";

/** From the saved JSON. */
export function readNotebook(file: SourceFile): { source: SourceFile; errors: readonly Span[] } {
  const { roots, errors } = readJson(file);
  const cells = roots
    .flatMap((root) => membersOf(get(root, "cells")).members)
    .filter((cell) => textOf(get(cell.value, "cell_type")) === "code");
  return {
    source: join(
      file.path,
      cells.map((cell) => decodeSource(get(cell.value, "source"))),
    ),
    errors,
  };
}

/** From the cells that an editor has open. */
export function joinCells(path: string, cells: readonly SourceFile[]): SourceFile {
  const decoded = cells.map((file) => [
    decode({ file, start: 0, end: file.text.length }, undefined, { encode: (text) => text }),
  ]);
  return join(path, decoded);
}

function decodeSource(source: Value): Decoded[] {
  const lines = source.kind === "list" ? source.items.map((item) => item.value) : [source];
  const { text } = source.at.file;
  const firstLine = lines[0]?.at.start ?? 0;
  const isBroken = source.kind === "list" && text.slice(source.at.start, firstLine).includes("\n");
  const lineBreak = isBroken
    ? `\\n",${text.includes("\r\n") ? "\r\n" : "\n"}${indentationAt(text, firstLine)}"`
    : "\\n";
  const region: Region = {
    encode: (code) =>
      code
        .split("\n")
        .map((line) => JSON.stringify(line).slice(1, -1))
        .join(lineBreak),
  };
  return lines.flatMap(({ kind, at }) =>
    kind === "string" ? [decode({ ...at, start: at.start + 1, end: at.end - 1 }, C_ESCAPES, region)] : [],
  );
}

function join(path: string, cells: readonly (readonly Decoded[])[]): SourceFile {
  const pieces: Piece[] = [];
  let text = "";
  for (const parts of cells) {
    let code = "";
    for (const part of parts) {
      for (const { offset, length, at, region } of part.pieces)
        pieces.push({ offset: offset + text.length + code.length, length, at, region });
      code += part.value;
    }
    text += `${withoutMagics(code)}\n`;
  }
  return { path, language: "python", text, pieces };
}

/** IPython's own lines become Python of the same length: mostly comments, or blanks for a cell in another language. */
function withoutMagics(code: string): string {
  if (/^\s*%%(?!time|capture|writefile .*\.py\b)/.test(code)) return code.replace(/[^\r\n]/g, " ");
  return code
    .replace(/^([ \t]*)%env (\w+)[ =]([^"\r\n]*)/gm, '$1_E.$2="$3"')
    .replace(/^([ \t]*)%time /gm, "$1pass; ")
    .replace(/^([ \t]*\w+ *= *)[!%]\w/gm, "$1_#")
    .replace(/^[ \t]*(?:%%?[a-z]|% pip|!(?!=)|[\w.]+\?+(?=[ \r]*$))(?:.*\\\r?\n)*.*/gm, (command) =>
      command.replace(/^([ \t]*)\S/gm, "$1#"),
    );
}
