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
import { culpritsAmong } from "./edits/culprits";
import { FixWriter, type PlannedFix, type WrittenFix, withImportsTidied } from "./edits/writer";
import type { FileChange, Project } from "./project";
import { readDocument } from "./read";

export type { WrittenFix };

/** Each pass may uncover another fix. Real files settle in two or three. */
const MAX_PASSES = 30;

/** Fixes that each add to or remove from one list compete for its commas. More than these are written as one. */
const MAX_SEPARATE_LIST_FIXES = 10;

/** The search for sound fixes among unsound ones analyses this much text in a pass, but a file at least so often. */
const SEARCH = { characters: 1_000_000, attempts: 6 };

/** A report works out at most this many changes for the fixes of one file, and for one piece of advice. */
const MAX_SHOWN_CHANGES = { file: 5000, advice: 100 };

/** The fixes that can be written and bring no new error or warning. With `finding`, they must also remove it. */
export function soundFixes(
  project: Project,
  analysis: Analysis,
  fixes: readonly Fix[],
  finding?: Finding,
): WrittenFix[] {
  const writer = new FixWriter(project, analysis);
  return fixes.flatMap((fix) => {
    const planned = writer.plan(fix, finding);
    const pass = planned && tryAlone(project, analysis, [{ ...planned, finding }]);
    return pass ? [{ ...planned, edits: pass.edits }] : [];
  });
}

/** Why `soundFixes` leaves a refactoring out. */
export function whyWithheld(project: Project, analysis: Analysis, fix: Fix): string {
  const planned = new FixWriter(project, analysis).plan(fix);
  const after = planned && project.edited(planned.edits).analyze(analysis.document.path);
  const problem = after && newProblem(after, analysis);
  const unwritable = "The tools are put together in a way that Toolvet cannot edit.";
  return fix.withheld ?? (problem ? `It would raise ${problem.rule}: ${problem.message}` : unwritable);
}

/** For each finding its best sound fix, a safe one first. They are tried together, so most files are checked once more. */
export function bestFixes(
  project: Project,
  analysis: Analysis,
  findings: readonly Finding[],
): Map<Finding, WrittenFix> {
  const writer = new FixWriter(project, analysis);
  let changes = 0;
  /** Each is worked out only once those before it have failed. */
  function* ranked(finding: Finding): Generator<AppliedFix, undefined> {
    const offered = changes < MAX_SHOWN_CHANGES.file ? (finding.fixes?.() ?? []) : [];
    const fixes = offered.filter(
      (fix) => isAtLeast(finding.severity, "warning") || fix.changes.length <= MAX_SHOWN_CHANGES.advice,
    );
    const plan = (fix: Fix): AppliedFix[] => {
      const planned = writer.plan(fix, finding);
      changes += planned?.changes.length ?? 0;
      return planned ? [{ ...planned, finding }] : [];
    };
    const declared = new Map(fixes.filter(isSafe).map((fix) => [fix, plan(fix)]));
    yield* [...declared.values()].flat().filter(isSafe);
    for (const fix of fixes) yield* (declared.get(fix) ?? plan(fix)).filter((planned) => !isSafe(planned));
  }
  const queues = new Map(findings.map((finding) => [finding, ranked(finding)]));
  const next = (finding: Finding): AppliedFix | never[] => queues.get(finding)?.next().value ?? [];
  let pending = findings.flatMap(next);
  const best = new Map<Finding, WrittenFix>();
  const tried = new Set<AppliedFix>();
  let attempts = attemptsFor(analysis);
  const attempt: Attempt = (fixes) => {
    const open = fixes.filter((fix) => !tried.has(fix));
    const blame = (culprit: AppliedFix): unknown => tried.add(culprit);
    const pass = open.length > 0 && attempts-- > 0 ? tryAlone(project, analysis, open, blame) : undefined;
    if (!pass && open.some((fix) => tried.has(fix))) return attempt(open);
    for (const fix of pass?.fixes ?? (open.length === 1 ? open : [])) tried.add(fix);
    for (const fix of pass?.fixes ?? [])
      best.set(fix.finding, { ...fix, edits: withImportsTidied(project, fix.edits) });
    return pass;
  };
  // Fixes that compete for a place wait for the next round.
  while (pending.length > 0 && attempts > 0) {
    if (!attempt(pending))
      soundParts(
        pending.filter((fix) => !tried.has(fix)).map((fix) => [fix]),
        attempt,
        attempts,
      );
    pending = pending
      .filter(({ finding }) => !best.has(finding))
      .flatMap((fix) => (tried.has(fix) ? next(fix.finding) : fix));
  }
  return best;
}

export interface FixAllOptions {
  readonly unsafe: boolean;
  /** Limits which findings are fixed. */
  readonly only?: (finding: Finding) => boolean;
  /** Limits which of their fixes are applied. */
  readonly accepts?: (fix: AppliedFix) => boolean;
  /** The files that an unsafe fix may change. By default, `path` alone. */
  readonly among?: readonly string[];
  /** Called for each pass, with spans in the text as it was before that pass. */
  onApplied?(fixes: readonly AppliedFix[], edits: readonly TextEdit[]): void;
}

export interface AppliedFix extends PlannedFix {
  readonly finding: Finding;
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
  return errors > 0 && errors > errorsIn(before);
}

/** A refactoring has no finding. */
type Candidate = PlannedFix & { readonly finding?: Finding };

interface Pass<Tried = AppliedFix> {
  readonly project: Project;
  readonly analysis: Analysis;
  readonly fixes: readonly Tried[];
  readonly edits: readonly TextEdit[];
}

/** The fixes of one finding, the best first. */
type Choice = readonly AppliedFix[];

type Attempt = (fixes: readonly AppliedFix[]) => Pass | undefined;

function fixOnce(project: Project, analysis: Analysis, options: FixAllOptions): Pass | undefined {
  const attempt: Attempt = (fixes) => tryFixes(project, analysis, fixes);
  const choices = choicesOf(project, analysis, options);
  const best = bestOf(choices);
  // Another fix may yet do away with the reason for a loss.
  const harmless = best.filter((fix) => !isLoss(fix));
  const all = attempt(harmless) ?? (harmless.length < best.length ? attempt(best) : undefined);
  if (all) return all;
  const sound = soundParts(choices, attempt, attemptsFor(analysis));
  return (sound.length > 1 ? attempt(sound.flatMap(({ fixes }) => fixes)) : undefined) ?? sound[0];
}

function attemptsFor({ source }: Analysis): number {
  return Math.max(SEARCH.attempts, SEARCH.characters / source.text.length);
}

function choicesOf(
  project: Project,
  analysis: Analysis,
  { unsafe, only, accepts, among = [] }: FixAllOptions,
): Choice[] {
  const writer = new FixWriter(project, analysis);
  const isAllowed = (edit: TextEdit): boolean =>
    isInDocument(edit, analysis.document) || among.includes(edit.file.path);
  return analysis.findings
    .filter((finding) => only?.(finding) ?? true)
    .map((finding) => {
      // Advice is for a person to take or leave, unless following it changes nothing else.
      const takesUnsafe = unsafe && isAtLeast(finding.severity, "warning");
      const mayApply = (fix: Pick<Fix, "safe" | "caveat">): boolean => takesUnsafe || isSafe(fix);
      return (finding.fixes?.() ?? [])
        .filter(mayApply)
        .flatMap((fix) => writer.plan(fix, finding) ?? [])
        .filter((fix) => mayApply(fix) && fix.edits.every(isAllowed))
        .map((fix) => ({ ...fix, finding }))
        .filter((fix) => accepts?.(fix) ?? true);
    })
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

/** No further fix builds on these, so replies matter only to a fix that is about one. */
function tryAlone<Tried extends Candidate>(
  project: Project,
  before: Analysis,
  candidates: readonly Tried[],
  blame?: (culprit: Tried) => unknown,
): Pass<Tried> | undefined {
  const rules = new Set(candidates.map(({ finding }) => finding?.rule));
  const needsReplies = before.allFindings.some(({ rule, isAboutReply }) => isAboutReply && rules.has(rule));
  return tryFixes(needsReplies ? project : project.withoutReplies, before, candidates, blame);
}

function tryFixes<Tried extends Candidate>(
  project: Project,
  before: Analysis,
  candidates: readonly Tried[],
  blame?: (culprit: Tried) => unknown,
): Pass<Tried> | undefined {
  const { kept, edits: combined } = combineEdits(groupsOf(candidates));
  if (combined.length === 0) return undefined;
  const fixes = kept.flatMap((group) => group.fixes);
  const edits = withImportsTidied(project, combined);
  const edited = project.edited(edits);
  const analysis = edited.analyze(before.document.path);
  const findings = fixes.flatMap(({ finding }) => finding ?? []);
  if (!analysis || !isImprovement(analysis, before, findings)) {
    if (analysis && blame) for (const culprit of culpritsAmong(fixes, edits, before, analysis)) blame(culprit);
    return undefined;
  }
  const isSpared = (path: string): boolean => {
    const other = project.analyze(path);
    return !other || isImprovement(edited.analyze(path), other, []);
  };
  const elsewhere = new Set(edits.filter((edit) => !isInDocument(edit, before.document)).map(({ file }) => file.path));
  return [...elsewhere].every(isSpared) ? { project: edited, analysis, fixes, edits } : undefined;
}

function groupsOf<Tried extends Candidate>(fixes: readonly Tried[]): Pick<Pass<Tried>, "fixes" | "edits">[] {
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
  const removes = (rule: string): boolean =>
    after.allFindings.filter((one) => one.rule === rule).length <
    before.allFindings.filter((one) => one.rule === rule).length;
  return !newProblem(after, before) && [...new Set(targets.map((finding) => finding.rule))].every(removes);
}

/** A finding of a kind that there are more of now. In a file that the user is not looking at, even advice counts. */
function newProblem(after: Analysis, before: Analysis): Finding | undefined {
  const kinds: ((finding: Finding) => boolean)[] = [
    ({ severity }) => severity === "error",
    ({ severity }) => isAtLeast(severity, "warning"),
    ({ severity, request }) =>
      isAtLeast(severity, "information") && !!request && !isInDocument(request.at, before.document),
  ];
  // No fix rewrites how replies are handled. What must change there is in its caveat, and then in a finding.
  const [then, now] = [before.allFindings, after.allFindings.filter(({ isAboutReply }) => !isAboutReply)];
  return kinds.flatMap((isOfKind) => {
    const known = groupBy(then.filter(isOfKind), ({ rule }) => rule);
    return [...groupBy(now.filter(isOfKind), ({ rule }) => rule)].flatMap(([rule, found]) =>
      found.slice(known.get(rule)?.length ?? 0),
    );
  })[0];
}
