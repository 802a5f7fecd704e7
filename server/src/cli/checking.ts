/** Checks the files of a run. The result is the same however many threads share the work. */
import { groupBy } from "../values/group";
import { checkFile, type FileCheck, type PlacedFinding } from "./findings";
import type { Run } from "./run";
import { checkInThreads } from "./threads";

export interface CheckingOptions {
  readonly withFixes: boolean;
  readonly threads?: number;
}

export async function collectFindings(run: Run, { withFixes, threads }: CheckingOptions): Promise<PlacedFinding[]> {
  const { due, others } = run.begin("project");
  const checks = await checkInThreads(run, { due, withFixes, isWhole: run.isWhole(due) }, threads);
  const met = groupBy(
    checks.flatMap(({ elsewhere }) => elsewhere),
    ({ path }) => path,
  );
  const inRun = new Set(run.files);
  const placed = new Map<string, readonly PlacedFinding[]>(run.files.map((path) => [path, []]));
  const take = (check: FileCheck): void => {
    placed.set(check.path, check.findings);
    run.count(check);
  };
  for (const check of checks)
    take(check.isAlone && met.has(check.path) ? checkFile(run.project, check.path, { withFixes }) : check);
  for (const [path, findings] of met) {
    // Of a file that was not asked for, only what the checked requests meet is told.
    if (!inRun.has(path)) {
      const only = new Set(findings.map(({ key }) => key));
      placed.set(path, checkFile(run.project, path, { withFixes, only }).findings);
    } else if (others.has(path)) take(checkFile(run.project, path, { withFixes }));
  }
  return [...placed.values()].flat();
}
