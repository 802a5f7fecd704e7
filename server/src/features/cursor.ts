import type { Analysis } from "../analysis/analyze";
import type { ModelSpec, PlatformId } from "../catalog/types";
import type { Request } from "../requests/request";
import { modelsFor, platformsFor } from "../requests/verdicts";
import type { Finding } from "../rules/rule";
import { optionsOf } from "../values/choice";
import { ALWAYS, type Guard } from "../values/guard";
import { textOf } from "../values/read";
import { offsetWithin, outermost, type SourceFile, type Span } from "../values/source";

/** A place in a file that a person edits: a document, or a cell of one. */
export interface Point {
  readonly file: SourceFile;
  readonly offset: number;
}

/** Where a point lies in the text that was analysed. */
export function sourceOffset({ source }: Analysis, { file, offset }: Point): number | undefined {
  if (!source.pieces) return offset;
  const own = source.pieces.find((piece) => piece.at.file.path === file.path)?.at.file;
  return own && offsetWithin(source, own, offset);
}

/** Those that touch a range of a document or cell. */
export function findingsIn({ findings }: Analysis, range: Span): Finding[] {
  return findings.filter((finding) => {
    const { file, start, end } = outermost(finding.at);
    return file.path === range.file.path && start <= range.end && range.start <= end;
  });
}

/** The run of characters around an offset that each match `character`. */
export function runAround(
  text: string,
  offset: number,
  character: RegExp,
): { start: number; end: number; text: string } {
  const limit = 200;
  let start = offset;
  let end = offset;
  while (start > offset - limit && character.test(text.charAt(start - 1))) start--;
  while (end < offset + limit && character.test(text.charAt(end))) end++;
  return { start, end, text: text.slice(start, end) };
}

export interface Setting {
  readonly models: readonly ModelSpec[];
  readonly platforms: readonly PlatformId[];
}

/** The models and platforms to speak of. Advice may go by a model that no finding could rest on. */
export function settingOf({ catalog }: Analysis, request: Request | undefined, when: Guard = ALWAYS): Setting {
  if (!request) return { models: [], platforms: catalog.platforms.map(({ id }) => id) };
  const proven = modelsFor(request, when).map(({ spec }) => spec);
  const written = request.exact
    ? []
    : optionsOf(request.model).flatMap(({ value }) => catalog.matchModel(textOf(value) ?? "")?.spec ?? []);
  return { models: [...new Set([...proven, ...written])], platforms: platformsFor(request, when) };
}
