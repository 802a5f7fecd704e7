/** Findings as plain records, which hold on to no file. */

import type { Analysis } from "../analysis/analyze";
import { soundFixes, type WrittenFix } from "../analysis/fixes";
import type { Project } from "../analysis/project";
import { isSafe } from "../fixes/fix";
import type { Finding } from "../rules/rule";
import { isAtLeast, type Severity } from "../values/severity";
import { type Span, spanKey } from "../values/source";
import { type Excerpt, excerptOf } from "./excerpt";
import { type Place, placeOf } from "./places";
import type { Run } from "./run";

export interface PlacedFinding extends Place {
  readonly rule: string;
  readonly severity: Severity;
  readonly message: string;
  readonly url?: string;
  readonly related: readonly (Place & { readonly message: string })[];
  readonly fix?: PlacedFix;
  readonly excerpt: Excerpt;
}

export interface PlacedFix {
  readonly title: string;
  readonly safe: boolean;
  readonly caveat?: string;
  readonly edits: readonly (Place & { readonly text: string })[];
}

/** Trying a fix means checking its file again, so a file gets as many tries as its length goes into this. */
const FIX_TRIAL_CHARACTERS = 1_000_000;

export function collectFindings(run: Run, options: { readonly withFixes: boolean }): PlacedFinding[] {
  const collected: { placed: PlacedFinding; origin?: string }[] = [];
  const gravest = new Map<string, Severity>();
  for (const analysis of run.analyses()) {
    let tries = options.withFixes ? Math.floor(FIX_TRIAL_CHARACTERS / analysis.source.text.length) : 0;
    for (const finding of analysis.findings) {
      const keyOf = (span: Span): string => `${finding.rule} ${spanKey(span)}`;
      const fix = finding.fixes && tries-- > 0 ? bestFix(run.project, analysis, finding) : undefined;
      collected.push({ placed: { ...place(finding), fix }, origin: finding.origin && keyOf(finding.origin) });
      if (!finding.origin && !covers(gravest.get(keyOf(finding.at)), finding.severity))
        gravest.set(keyOf(finding.at), finding.severity);
    }
  }
  // A mistake in a shared constant is told once, where it is written, unless a request makes it graver.
  return collected
    .filter(({ placed, origin }) => !origin || !covers(gravest.get(origin), placed.severity))
    .map(({ placed }) => placed);
}

function covers(reported: Severity | undefined, severity: Severity): boolean {
  return reported !== undefined && isAtLeast(reported, severity);
}

function place({ at, rule, severity, message, url, related = [] }: Finding): PlacedFinding {
  return {
    ...placeOf(at),
    rule,
    severity,
    message,
    url: url || undefined,
    related: related.map((other) => ({ ...placeOf(other.at), message: other.message })),
    excerpt: excerptOf(at),
  };
}

function bestFix(project: Project, analysis: Analysis, finding: Finding): PlacedFix | undefined {
  const safeFirst = finding.fixes?.().toSorted((one, other) => Number(isSafe(other)) - Number(isSafe(one))) ?? [];
  for (const fix of safeFirst) {
    const [sound] = soundFixes(project, analysis, [fix], finding);
    if (sound) return placeFix(sound);
  }
  return undefined;
}

function placeFix(fix: WrittenFix): PlacedFix {
  const edits = fix.edits.map((edit) => ({ ...placeOf(edit), text: edit.text }));
  return { title: fix.title, safe: isSafe(fix), caveat: fix.caveat, edits };
}
