/** Tries fixes on a copy of the project, so that none is offered that leaves the file worse. */

import { type Fix, isSafe } from "../fixes/fix";
import type { Finding } from "../rules/rule";
import { languageOfPath } from "../syntax/languages";
import { editsFor } from "../syntax/write/changes";
import { combineEdits } from "../syntax/write/combine";
import { groupBy } from "../values/group";
import { isAtLeast } from "../values/severity";
import type { TextEdit } from "../values/source";
import type { Change } from "../values/value";
import { type Analysis, isInDocument } from "./analyze";
import type { FileChange, Project } from "./project";
import { readDocument } from "./read";
import { restrictToUnsharedLiterals } from "./shared-literals";

export interface WrittenFix extends Omit<Fix, "changes"> {
  readonly edits: readonly TextEdit[];
}

/** Each pass may uncover another fix. Real files settle in two or three. */
const MAX_PASSES = 30;

/** Fixes that each add to or remove from one list compete for its commas. More than these are written as one. */
const MAX_SEPARATE_LIST_FIXES = 10;

/** The search for sound fixes among unsound ones analyses this much text in a pass, but a file at least so often. */
const SEARCH = { characters: 1_000_000, attempts: 6 };

/** Undefined where the changes cannot be written in this source. */
export function writeFix(wanted: Fix, analysis: Analysis): WrittenFix | undefined {
  const sparing = restrictToUnsharedLiterals(wanted, analysis.requests);
  if (!sparing) return undefined;
  const { changes, ...fix } = sparing;
  const edits = editsFor(changes);
  if (!edits?.length) return undefined;
  const foreign = edits.find((edit) => !isInDocument(edit, analysis.document));
  const elsewhere = foreign && `It changes ${foreign.file.path.split("/").at(-1)}, which other files may use too.`;
  return { ...fix, edits, caveat: [fix.caveat, elsewhere].filter(Boolean).join(" ") || undefined };
}

/** The fixes that can be written and bring no new error or warning. With `finding`, they must also remove it. */
export function soundFixes(
  project: Project,
  analysis: Analysis,
  fixes: readonly Fix[],
  finding?: Finding,
): WrittenFix[] {
  return fixes.flatMap((fix) => {
    const written = writeFix(fix, analysis);
    const after = written && project.edited(written.edits).analyze(analysis.document.path);
    return written && isImprovement(after, analysis, finding ? [finding] : []) ? [written] : [];
  });
}

export interface FixAllOptions {
  readonly unsafe: boolean;
  /** Limits which findings are fixed. */
  readonly only?: (finding: Finding) => boolean;
  /** Files that a fix in another file must not make worse, and that may be changed. By default, `path` alone. */
  readonly among?: readonly string[];
  /** Called for each pass, with spans in the text as it was before that pass. */
  onApplied?(fixes: readonly AppliedFix[], edits: readonly TextEdit[]): void;
}

export interface AppliedFix extends Fix {
  readonly finding: Finding;
  readonly edits: readonly TextEdit[];
}

/** The project after every fix of one file has been applied, until none is left. */
export function fixAll(project: Project, path: string, options: FixAllOptions): Project {
  let current = project;
  let analysis = project.analyze(path);
  for (let count = 0; count < MAX_PASSES; count++) {
    const pass = analysis && fixOnce(current, analysis, options);
    if (!pass) break;
    options.onApplied?.(pass.fixes, pass.edits);
    ({ project: current, analysis } = pass);
  }
  return current;
}

/** Whether the change adds a syntax error. */
export function stopsParsing(project: Project, { path, before, after }: FileChange): boolean {
  const language = languageOfPath(path);
  const errorsIn = (text: string): number =>
    language ? readDocument(project, { path, language, text }).syntaxErrors.length : 0;
  const errors = errorsIn(after);
  const isWorse = errors > 0 && errors > errorsIn(before);
  project.parsers.trim();
  return isWorse;
}

interface Pass {
  readonly project: Project;
  readonly analysis: Analysis;
  readonly fixes: readonly AppliedFix[];
  readonly edits: readonly TextEdit[];
}

/** The fixes of one finding, the best first. */
type Choice = readonly AppliedFix[];

type Attempt = (fixes: readonly AppliedFix[]) => Pass | undefined;

function fixOnce(project: Project, analysis: Analysis, options: FixAllOptions): Pass | undefined {
  const attempt: Attempt = (fixes) => tryFixes(project, analysis, fixes, options.among ?? []);
  const choices = choicesOf(analysis, options);
  const best = bestOf(choices);
  // Another fix may yet do away with the reason for a loss.
  const harmless = best.filter((fix) => !isLoss(fix));
  const all = attempt(harmless) ?? (harmless.length < best.length ? attempt(best) : undefined);
  if (all) return all;
  const attempts = Math.max(SEARCH.attempts, SEARCH.characters / analysis.source.text.length);
  const sound = soundParts(choices, attempt, attempts);
  return (sound.length > 1 ? attempt(sound.flatMap(({ fixes }) => fixes)) : undefined) ?? sound[0];
}

function choicesOf(analysis: Analysis, { unsafe, only, among = [] }: FixAllOptions): Choice[] {
  const applicable = (fix: Fix, finding: Finding): AppliedFix[] => {
    // Advice is for a person to take or leave, unless following it changes nothing else.
    const takesCaveat = unsafe && isAtLeast(finding.severity, "warning");
    const edits = isSafe(fix) || takesCaveat ? editsFor(fix.changes) : undefined;
    const isAllowed = (edit: TextEdit): boolean =>
      isInDocument(edit, analysis.document) || (takesCaveat && among.includes(edit.file.path));
    return edits?.length && edits.every(isAllowed) ? [{ ...fix, finding, edits }] : [];
  };
  return analysis.findings
    .filter((finding) => only?.(finding) ?? true)
    .map((finding) =>
      (finding.fixes?.() ?? [])
        .flatMap((fix) => restrictToUnsharedLiterals(fix, analysis.requests) ?? [])
        .flatMap((fix) => applicable(fix, finding)),
    )
    .filter((choice) => choice.length > 0);
}

function bestOf(choices: readonly Choice[]): AppliedFix[] {
  return choices.flatMap((choice) => choice.slice(0, 1));
}

/** It gives something up, such as one of two tools with the same name. */
function isLoss(fix: Fix): boolean {
  return !isSafe(fix) && fix.changes.every(({ op }) => op === "remove");
}

/** Splits choices whose best fixes fail together: by rule, then in halves. Of a single one the next fix is tried. */
function soundParts(choices: readonly Choice[], attempt: Attempt, attempts: number): Pass[] {
  const partsOf = (failed: readonly Choice[]): (readonly Choice[])[] => {
    const byRule = groupBy(failed, ([best]) => best?.finding.rule);
    if (byRule.size > 1) return [...byRule.values()];
    const half = failed.length >> 1;
    if (half > 0) return [failed.slice(0, half), failed.slice(half)];
    return failed.filter((choice) => choice.length > 1).map((choice) => [choice.slice(1)]);
  };
  const pending = partsOf(choices);
  const sound: Pass[] = [];
  for (const [index, part] of pending.entries()) {
    if (index >= attempts) break;
    const pass = attempt(bestOf(part));
    if (pass) sound.push(pass);
    else pending.push(...partsOf(part));
  }
  return sound;
}

function tryFixes(
  project: Project,
  before: Analysis,
  candidates: readonly AppliedFix[],
  among: readonly string[],
): Pass | undefined {
  const { kept, edits } = combineEdits(groupsOf(candidates));
  if (edits.length === 0) return undefined;
  const fixes = kept.flatMap((group) => group.fixes);
  const edited = project.edited(edits);
  const analysis = edited.analyze(before.document.path);
  const findings = fixes.map(({ finding }) => finding);
  if (!analysis || !isImprovement(analysis, before, findings)) return undefined;
  const isSpared = (path: string): boolean => {
    const other = path === before.document.path ? undefined : project.analyze(path);
    return !other || isImprovement(edited.analyze(path), other, []);
  };
  const isLocal = edits.every((edit) => isInDocument(edit, before.document));
  return isLocal || among.every(isSpared) ? { project: edited, analysis, fixes, edits } : undefined;
}

function groupsOf(fixes: readonly AppliedFix[]): Pick<Pass, "fixes" | "edits">[] {
  const editsList = ({ op }: Change): boolean => op === "add" || op === "remove";
  const ofLists = new Set(fixes.filter(({ changes }) => changes.every(editsList)));
  const edits = ofLists.size > MAX_SEPARATE_LIST_FIXES && editsFor([...ofLists].flatMap(({ changes }) => changes));
  const singles = fixes.filter((fix) => !edits || !ofLists.has(fix)).map((fix) => ({ fixes: [fix], edits: fix.edits }));
  return edits ? [...singles, { fixes: [...ofLists], edits }] : singles;
}

function isImprovement(after: Analysis | undefined, before: Analysis, targets: readonly Finding[]): boolean {
  if (
    !after ||
    after.failures.length > before.failures.length ||
    after.syntaxErrors.length > before.syntaxErrors.length
  )
    return false;
  const count = ({ allFindings }: Analysis, rule: string, least: Finding["severity"]): number =>
    allFindings.filter((finding) => finding.rule === rule && isAtLeast(finding.severity, least)).length;
  const rules = [...new Set(after.allFindings.map((finding) => finding.rule))];
  const isWorse = rules.some((rule) =>
    (["error", "warning"] as const).some((least) => count(after, rule, least) > count(before, rule, least)),
  );
  const removes = (rule: string): boolean => count(after, rule, "hint") < count(before, rule, "hint");
  return !isWorse && [...new Set(targets.map((finding) => finding.rule))].every(removes);
}
