/** The quick fixes and refactorings at a place. Each has been tried, and leaves the file no worse. */

import type { Analysis } from "../analysis/analyze";
import { soundFixes, type WrittenFix, whyWithheld } from "../analysis/fixes";
import type { Project } from "../analysis/project";
import type { Fix } from "../fixes/fix";
import type { Finding } from "../rules/rule";
import { indentationAt } from "../syntax/write/print";
import { outermost, type SourceFile, type Span, type TextEdit } from "../values/source";
import { code } from "../wording/words";
import { covers } from "./calls";
import { findingsIn, type Point, sourceOffset } from "./cursor";
import { insertExamples } from "./examples";
import { refactoringsAt } from "./refactorings";

export interface QuickFix extends WrittenFix {
  readonly finding: Finding;
  /** It silences the finding instead of mending its cause. */
  readonly ignores?: boolean;
}

/** A selection may cover thousands of findings, and trying a fix means checking the file again. */
const MAX_FINDINGS = 20;

/** `allowsComments` is false for strict JSON, where only `toolvet.json` can silence a rule. */
export function quickFixesIn(project: Project, analysis: Analysis, range: Span, allowsComments: boolean): QuickFix[] {
  const findings = findingsIn(analysis, range).slice(0, MAX_FINDINGS);
  const mending = findings.flatMap((finding) => {
    const fixes =
      finding.rule === "unused-ignore"
        ? commentRemoval(finding)
        : soundFixes(project, analysis, finding.fixes?.() ?? [], finding);
    return fixes.map((fix) => ({ ...fix, finding }));
  });
  const silencing = findings
    .filter(({ rule }) => allowsComments && rule !== "unused-ignore")
    .flatMap((finding) => ignoreComments(project, analysis, finding));
  return [...mending, ...silencing];
}

export function refactorings(project: Project, analysis: Analysis, point: Point): WrittenFix[] {
  return soundFixes(project, analysis, proposedAt(analysis, point));
}

/** Those that a person would look for at this place and that are not among `offered`, each with the reason. */
export function withheldRefactorings(
  project: Project,
  analysis: Analysis,
  point: Point,
  offered: readonly WrittenFix[],
): { title: string; reason: string }[] {
  return proposedAt(analysis, point)
    .filter(({ title }) => !offered.some((other) => other.title === title))
    .map((fix) => ({ title: fix.title, reason: whyWithheld(project, analysis, fix) }));
}

function proposedAt(analysis: Analysis, point: Point): Fix[] {
  const offset = sourceOffset(analysis, point);
  if (offset === undefined) return [];
  const tool = analysis.requests
    .flatMap(({ tools }) => tools)
    .find(({ kind, object }) => kind === "custom" && covers(object.at, analysis.source, offset));
  const examples = tool && insertExamples(tool);
  return [...refactoringsAt(analysis, offset), ...(examples ? [examples] : [])];
}

function ignoreComments(project: Project, analysis: Analysis, finding: Finding): QuickFix[] {
  const { file, start } = outermost(finding.at);
  const { text } = file;
  // A BOM, a shebang, an encoding line and a cell magic must stay first.
  const top = /^\uFEFF?(?:\s*%%.*\n)*(?:#!.*\n)?(?:#.*coding[:=].*\n)?/.exec(text)?.[0].length ?? 0;
  const lineStart = Math.max(text.lastIndexOf("\n", start - 1) + 1, top);
  const places = [
    { scope: "here", kind: "ignore", offset: file.language === "shell" ? commandStart(text, lineStart) : lineStart },
    { scope: "in this file", kind: "ignore-file", offset: top },
  ];
  const count = ({ findings }: Analysis): number => findings.filter(({ rule }) => rule === finding.rule).length;
  return places.flatMap(({ scope, kind, offset }) => {
    const edits = [commentLine(file, offset, `toolvet-${kind} ${finding.rule}`)];
    const after = project.edited(edits).analyze(analysis.document.path);
    const works =
      after &&
      count(after) < count(analysis) &&
      after.syntaxErrors.length <= analysis.syntaxErrors.length &&
      after.requests.length === analysis.requests.length;
    return works ? [{ title: `Ignore ${code(finding.rule)} ${scope}`, edits, finding, ignores: true }] : [];
  });
}

/** A comment cannot stand inside a command's quotes or continued lines. */
function commandStart(text: string, lineStart: number): number {
  return (
    [...text.slice(0, text.indexOf("\n", lineStart) + 1 || undefined).matchAll(/^.*(?:\bcurl\b|\w=['"$]|<<)/gm)].at(-1)
      ?.index ?? lineStart
  );
}

function commentLine(file: SourceFile, offset: number, words: string): TextEdit {
  const opener = file.language === "python" || file.language === "shell" ? "#" : "//";
  const indentation = indentationAt(file.text, offset + file.text.slice(offset).search(/[^ \t]|$/));
  return {
    file,
    start: offset,
    end: offset,
    text: `${indentation}${opener} ${words}${file.text.includes("\r\n") ? "\r\n" : "\n"}`,
  };
}

/** Only for a line comment that names a single rule, or none. */
function commentRemoval({ at, tag }: Finding): WrittenFix[] {
  const { file, start, end } = outermost(at);
  const lineStart = file.text.lastIndexOf("\n", start - 1) + 1;
  const opener = /[ \t]*(?:\/\/|#)[ \t]*$/.exec(file.text.slice(lineStart, start));
  if (!opener || tag !== "unnecessary" || file.text.slice(start, end).split(/[\s,]+/).length > 2) return [];
  const rest = (opener.index === 0 ? /^.*\r?\n?/ : /^.*/).exec(file.text.slice(end))?.[0] ?? "";
  return [
    {
      title: "Remove the comment",
      safe: true,
      edits: [{ file, start: lineStart + opener.index, end: end + rest.length, text: "" }],
    },
  ];
}
