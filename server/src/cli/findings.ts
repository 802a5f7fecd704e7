/** Findings as plain records, which hold on to no file. */

import { standsAlone } from "../analysis/analyze";
import { bestFixes, type WrittenFix } from "../analysis/fixes";
import { pathOf } from "../analysis/footprint";
import { placeKey } from "../analysis/placement";
import type { Project } from "../analysis/project";
import { usersToRun } from "../analysis/users";
import { isSafe } from "../fixes/fix";
import type { Finding } from "../rules/rule";
import type { Severity } from "../values/severity";
import { type Excerpt, excerptOf } from "./excerpt";
import { type Place, placeOf } from "./places";
import { type Counted, countedOf } from "./run";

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

/** All that `check` needs to know of one file. */
export interface FileCheck extends Counted {
  readonly findings: readonly PlacedFinding[];
  /** What its requests meet in other files. */
  readonly elsewhere: readonly { readonly path: string; readonly key: string }[];
  /** It was made without the file's users, and so is void if one of them meets a mistake in it. */
  readonly isAlone?: boolean;
}

interface FileCheckOptions {
  readonly withFixes: boolean;
  /** The keys of the findings that are wanted. */
  readonly only?: ReadonlySet<string>;
}

export function checkFile(project: Project, path: string, { withFixes, only }: FileCheckOptions): FileCheck {
  const analysis = project.analyze(path);
  if (!analysis) return { path, findings: [], elsewhere: [], sightings: [], failures: [] };
  const findings = analysis.findings.filter((finding) => only?.has(placeKey(finding)) ?? true);
  const fixes = withFixes ? bestFixes(project, analysis, findings) : undefined;
  // A string that was cut from the text would keep all of it alive.
  return structuredClone({
    ...countedOf(analysis),
    findings: findings.map((finding) => {
      const fix = fixes?.get(finding);
      return { ...place(finding), fix: fix && placeFix(fix) };
    }),
    elsewhere: analysis.elsewhere.map((finding) => ({ path: pathOf(finding.at), key: placeKey(finding) })),
  });
}

/**
 * For a run through all files of a project, in which the users of each have their own turn. Undefined where the check
 * must wait for them.
 */
export function checkInTurn(project: Project, path: string, options: FileCheckOptions): FileCheck | undefined {
  const document = project.document(path);
  if (!document || !standsAlone(project, document))
    return usersToRun(project, path).length > 0 ? undefined : checkFile(project, path, options);
  const check = checkFile(project.withReach("file"), path, options);
  // Its importers have had their turn, and what is dropped early costs the garbage collector nothing.
  project.entries.release(path);
  project.parsers.release(path);
  return { ...check, isAlone: true };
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
