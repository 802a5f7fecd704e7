/** Findings as plain records, which hold on to no file. */

import type { Analysis } from "../analysis/analyze";
import { bestFixes, type WrittenFix } from "../analysis/fixes";
import { pathOf } from "../analysis/footprint";
import { placeKey } from "../analysis/placement";
import { isSafe } from "../fixes/fix";
import type { Finding } from "../rules/rule";
import { addTo } from "../values/group";
import type { Severity } from "../values/severity";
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

export function collectFindings(run: Run, options: { readonly withFixes: boolean }): PlacedFinding[] {
  const placeAll = (analysis: Analysis, findings: readonly Finding[]): PlacedFinding[] => {
    const fixes = options.withFixes ? bestFixes(run.project, analysis, findings) : undefined;
    return findings.map((finding) => {
      const fix = fixes?.get(finding);
      return { ...place(finding), fix: fix && placeFix(fix) };
    });
  };
  const inRun = new Set(run.files);
  const placed = new Map<string, PlacedFinding[]>(run.files.map((path) => [path, []]));
  const outside = new Map<string, string[]>();
  for (const analysis of run.analyses()) {
    placed.set(analysis.document.path, placeAll(analysis, analysis.findings));
    for (const finding of analysis.elsewhere)
      if (!inRun.has(pathOf(finding.at))) addTo(outside, pathOf(finding.at), placeKey(finding));
  }
  // Of a file that was not asked for, only what the checked requests meet is told.
  for (const [path, keys] of outside) {
    const analysis = run.project.analyze(path);
    if (analysis)
      placed.set(
        path,
        placeAll(
          analysis,
          analysis.findings.filter((one) => keys.includes(placeKey(one))),
        ),
      );
  }
  return [...placed.values()].flat();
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

function placeFix(fix: WrittenFix): PlacedFix {
  const edits = fix.edits.map((edit) => ({ ...placeOf(edit), text: edit.text }));
  return { title: fix.title, safe: isSafe(fix), caveat: fix.caveat, edits };
}
