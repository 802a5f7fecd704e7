// Has the real pre-commit install the hook from a clone and run it.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, test } from "node:test";
import { findOnPath } from "../../scripts/lib/project.mjs";
import { snapshot } from "./snapshot.mjs";

const scratch = mkdtempSync(path.join(os.tmpdir(), "toolvet-"));
after(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

const preCommit = findPreCommit();

test("pre-commit installs the hook, which fails on a mistake and passes once it is mended", {
  skip: !preCommit && "pre-commit is not on the PATH",
}, () => {
  const project = path.join(scratch, "hooked");
  mkdirSync(project);
  const repo = snapshot(scratch);
  const rev = execFileSync("git", ["rev-parse", "HEAD"], { cwd: repo, encoding: "utf8" }).trim();
  const config = { repos: [{ repo, rev, hooks: [{ id: "toolvet" }] }] };
  writeFileSync(path.join(project, ".pre-commit-config.yaml"), JSON.stringify(config));
  const env = { ...process.env, PRE_COMMIT_HOME: path.join(scratch, "pre-commit") };
  const commitWith = (name: string) => {
    const tools = [{ type: "bash_20250124", name }];
    writeFileSync(path.join(project, "a.json"), JSON.stringify({ model: "claude-sonnet-5", messages: [], tools }));
    for (const args of [["init"], ["add", "."]]) execFileSync("git", args, { cwd: project, stdio: "pipe" });
    return spawnSync(preCommit as string, ["run", "--all-files"], { cwd: project, env, encoding: "utf8" });
  };
  const mistaken = commitWith("shell");
  assert.match(mistaken.stdout, /a\.json:1:\d+: error wrong-tool-name/, mistaken.stdout + mistaken.stderr);
  assert.equal(mistaken.status, 1);
  assert.match(commitWith("bash").stdout, /toolvet\.+Passed/);
});

/** The one beside the tests' Python has to exist where PYTHON_PREFIX is set, as it is in CI. */
function findPreCommit(): string | undefined {
  const { PYTHON_PREFIX } = process.env;
  return PYTHON_PREFIX ? path.join(PYTHON_PREFIX, "bin/pre-commit") : findOnPath("pre-commit");
}
