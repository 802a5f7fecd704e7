/** Shows or applies the changes of `--fix`, `--diff` and `migrate`. Both return how many files they cover. */
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { stopsParsing } from "../analysis/fixes";
import type { FileChange } from "../analysis/project";
import { liesWithin, sourceToChange, withBom, writeChange } from "../host";
import { displayPath } from "./places";
import type { Run } from "./run";
import { paint, print, printable, type Style } from "./terminal";

const LINE_STYLES: Readonly<Record<string, Style>> = { "+": "green", "-": "red", "@": "cyan" };

export function printChanges(run: Run, changes: readonly FileChange[]): number {
  let printed = 0;
  for (const change of changes) {
    const source = flawOf(run, change) ?? sourceToChange(change);
    if (typeof source === "string") {
      run.fail(change.path, `Not changed: ${source}.`);
      continue;
    }
    const patch = patchOf({ ...change, before: withBom(change.before, source), after: withBom(change.after, source) });
    if (process.stdout.isTTY) print(patch.trimEnd().split(/\r?\n/).map(forTerminal));
    else process.stdout.write(patch);
    printed++;
  }
  return printed;
}

export function patchOf({ path, before, after }: FileChange): string {
  const name = displayPath(path);
  const options = { context: 3, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(`a/${name}`, `b/${name}`, before, after, undefined, undefined, options);
}

export function writeChanges(run: Run, changes: readonly FileChange[]): number {
  let written = 0;
  for (const change of changes) {
    const refusal = run.hasWrongConfig ? "a toolvet.json has a mistake" : (flawOf(run, change) ?? writeChange(change));
    run.host.invalidate(change.path);
    run.project.changedOnDisk(change.path);
    if (refusal) run.fail(change.path, `Not changed: ${refusal}.`);
    else written++;
  }
  return written;
}

function flawOf({ project, host }: Run, change: FileChange): string | undefined {
  if (!liesWithin(change.path, host.listings.scope.roots)) return "it is a link to a file outside the given paths";
  return stopsParsing(project, change) ? "it would no longer parse" : undefined;
}

function forTerminal(line: string): string {
  const style = LINE_STYLES[line.charAt(0)];
  return style ? paint(style, printable(line)) : printable(line);
}
