// Whole runs of the two command-line checkers.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import path from "node:path";
import { binOf, CLI } from "../../scripts/lib/project.mjs";
import { timed } from "./sampling.mjs";
import { PROBE } from "./session.mjs";

const OUTPUT = { encoding: "utf8", maxBuffer: 2 ** 30 } as const;

export interface Run {
  readonly ms: number;
  readonly bytes: number;
}

/** The run must find just the `mistakes` that a generated folder holds. */
export async function toolvetCheck(folder: string, mistakes: number | undefined): Promise<Run> {
  const args = ["--require", PROBE, CLI, "check", "--format", "json", "."];
  const { ms, result } = await timed(() =>
    spawnSync(process.execPath, args, { ...OUTPUT, cwd: folder, stdio: ["ignore", "pipe", "pipe", "pipe"] }),
  );
  assert.ok(result.status === 0 || result.status === 1, `toolvet check failed:\n${result.stderr}`);
  if (mistakes !== undefined) assert.equal(JSON.parse(result.stdout).summary.errors, mistakes, "errors found");
  return { ms, bytes: Number(result.output[3]) };
}

/** Biome with its default rules, whatever configuration the folder has. */
export async function biomeLint(folder: string, scratch: string): Promise<number> {
  const configuration = path.join(scratch, "biome-defaults.json");
  writeFileSync(configuration, "{}");
  const args = [binOf("@biomejs/biome", "biome"), "lint", `--config-path=${configuration}`, "."];
  const { ms, result } = await timed(() => spawnSync(process.execPath, args, { ...OUTPUT, cwd: folder }));
  assert.match(result.stdout + result.stderr, /Checked [1-9]\d* files?/, `biome lint failed:\n${result.stderr}`);
  return ms;
}
