import { fixAll } from "../analysis/fixes";
import type { FileChange } from "../analysis/project";
import { isAtLeast, type Severity } from "../values/severity";
import type { Run } from "./run";
import { withProgress } from "./terminal";

export interface FixPlan {
  readonly changes: readonly FileChange[];
  /** Before the changes, some finding was at or above `failOn`. */
  readonly hadFindings: boolean;
}

/** Works out the fixes of all files, and writes nothing. */
export function planFixes(run: Run, options: { readonly unsafe: boolean; readonly failOn: Severity }): FixPlan {
  const fixable: string[] = [];
  let hadFindings = false;
  for (const { document, findings } of run.analyses()) {
    if (findings.some(({ fixes }) => fixes)) fixable.push(document.path);
    hadFindings ||= findings.some(({ severity }) => isAtLeast(severity, options.failOn));
  }
  let fixed = run.project;
  for (const path of withProgress(fixable)) fixed = fixAll(fixed, path, { unsafe: options.unsafe, among: run.files });
  return { changes: fixed.changes(), hadFindings };
}
