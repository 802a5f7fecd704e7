// Runs every suite that this machine can. With --no-skip, a missing editor or Python is a failure.
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { findBrowserEditor, findNeovim } from "./lib/editors.mjs";
import { binOf, node } from "./lib/project.mjs";
import { SKIPPED_LIST } from "./lib/python.mjs";

interface Suite {
  readonly name: string;
  readonly args: readonly string[];
  /** What to do about it, when the suite cannot run here. */
  readonly missing?: string;
}

const { values } = parseArgs({ options: { "no-skip": { type: "boolean" } } });
const tsx = binOf("tsx", "tsx");

const SUITES: Suite[] = [
  { name: "the unit and integration tests", args: [binOf("vitest", "vitest"), "run"] },
  {
    name: "the editor suite",
    args: [tsx, "test/editor/run.mts"],
    missing:
      process.env.VSCODE_EXECUTABLE || findBrowserEditor()
        ? undefined
        : "`npm run test:desktop` downloads VS Code and runs it; docs/editors.md gives other ways.",
  },
  {
    name: "the Neovim check",
    args: [tsx, "test/editor/neovim.mts"],
    missing: findNeovim() ? undefined : "Put Neovim 0.11 or later on the PATH, or set NVIM_PREFIX to its folder.",
  },
];

const remarks: string[] = [];

function skip(what: string): void {
  remarks.push(`${values["no-skip"] ? "Could not run" : "Skipped"} ${what}`);
  if (values["no-skip"]) process.exitCode = 1;
}

const skippedList = path.join(mkdtempSync(path.join(tmpdir(), "toolvet-test-")), "skipped.txt");
writeFileSync(skippedList, "");
process.env[SKIPPED_LIST] = skippedList;

for (const { name, args, missing } of SUITES) {
  if (missing) {
    skip(`${name}: no editor found. ${missing}`);
  } else if (node(...args) !== 0) {
    remarks.push(`Failed: ${name}.`);
    process.exitCode = 1;
  }
}
for (const suite of readFileSync(skippedList, "utf8").split("\n").filter(Boolean)) {
  skip(`${suite} Put one on the PATH, or set PYTHON_PREFIX to its folder.`);
}
rmSync(path.dirname(skippedList), { recursive: true });
for (const remark of remarks) console.log(remark);
