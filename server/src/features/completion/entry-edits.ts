/** What must change around an entry when it gets a built-in type: the header, the method, and declared types. */
import type { Analysis } from "../../analysis/analyze";
import { retype } from "../../analysis/edits/retype";
import type { Project } from "../../analysis/project";
import type { Catalog, ToolSpec } from "../../catalog/types";
import { isMet } from "../../requests/beta-needs";
import type { Beta, Request } from "../../requests/request";
import { editsFor } from "../../syntax/write/changes";
import { ALWAYS } from "../../values/guard";
import { getOrAdd, getOrCompute } from "../../values/memo";
import { type Span, spanKey, type TextEdit } from "../../values/source";
import type { Change } from "../../values/value";

export interface Surroundings {
  readonly project: Project;
  readonly analysis: Analysis;
  readonly request: Request;
  /** The entry and its list, either of which may have a declared type. */
  readonly holders: readonly Span[];
}

const editsByRequest = new WeakMap<Request, Map<string, TextEdit[]>>();

/** `spare` are the betas that only the entry's former type needed. Types with the same betas share their edits. */
export function surroundingEdits(around: Surroundings, spec: ToolSpec, spare: readonly Beta[] = []): TextEdit[] {
  const { anyOf, certain } = spec.betas;
  const key = [around.holders.map(spanKey), anyOf, certain, spare.map(({ name }) => name)].join("\n");
  return getOrAdd(
    getOrCompute(editsByRequest, around.request, () => new Map()),
    key,
    () => editsAround(around, spec, spare),
  );
}

function editsAround(
  { project, analysis, request, holders }: Surroundings,
  spec: ToolSpec,
  spare: readonly Beta[],
): TextEdit[] {
  const header = headerChanges(analysis.catalog, spec, request, spare);
  const joining: Change = { op: "add", list: {}, value: { type: spec.type } };
  const types = retype(project, analysis, [joining, ...header], () => holders);
  return editsFor([...header, ...types.changes]) ?? editsFor(header) ?? [];
}

/** The beta that a type needs takes the place of a spare one. */
function headerChanges(
  catalog: Catalog,
  { betas }: ToolSpec,
  request: Request,
  spare: readonly Beta[],
): readonly Change[] {
  const isLacking =
    betas.certain &&
    request.betas.sight !== "body-only" &&
    !isMet(request, { anyOf: betas.anyOf, when: ALWAYS }, catalog);
  const [needed] = isLacking ? betas.anyOf : [];
  const swap = spare.flatMap(({ written, removal = [] }, index): readonly Change[] =>
    index === 0 && written && needed ? [{ op: "replace", target: written, value: needed }] : removal,
  );
  const additions = needed ? request.betas.add([needed], ALWAYS).map(({ changes }) => changes) : [];
  return [swap, ...additions].find((changes) => editsFor(changes)?.length) ?? [];
}
