// Measures Toolvet beside its peers and exits 1 when a target is missed.
// Usage: npm run bench -- [FOLDER] [--only ROW,ROW]
import { mkdtempSync, rmSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { CLI_ROWS } from "./rows/cli.mjs";
import { EDITOR_ROWS } from "./rows/editor.mjs";
import { GROWTH_ROWS } from "./rows/growth.mjs";
import { formatTable, holds, type Result } from "./table.mjs";

const ROWS = { ...EDITOR_ROWS, ...CLI_ROWS, ...GROWTH_ROWS };

const { values, positionals } = parseArgs({ options: { only: { type: "string" } }, allowPositionals: true });
// npm runs scripts in the project's folder, and says where the user was.
const folder = positionals[0] && path.resolve(process.env.INIT_CWD ?? ".", positionals[0]);
const selected = values.only?.split(",") ?? Object.keys(ROWS);
const unknown = selected.find((name) => !Object.hasOwn(ROWS, name));
if (unknown !== undefined) {
  console.error(`There is no row "${unknown}". The rows are: ${Object.keys(ROWS).join(", ")}.`);
  process.exit(2);
}

const results: Result[] = [];
for (const [name, measure] of Object.entries(ROWS).filter(([name]) => selected.includes(name))) {
  console.error(`${Math.round(process.uptime())} s: measuring ${name}…`);
  const scratch = mkdtempSync(path.join(os.tmpdir(), "toolvet-bench-"));
  try {
    results.push(...(await measure({ scratch, folder })));
  } catch (error) {
    // A wrong answer fails the run, but the other rows are still worth having.
    console.error(`The row ${name} could not be measured:`, error);
    process.exitCode = 1;
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

const [load = 0] = os.loadavg();
console.log(`\n${formatTable(results)}\n`);
console.log("Floor: the ratio of a language server that does nothing.");
console.log("TypeScript 7 and Biome run as their npm commands, so their figures include the Node launcher.");
console.log(`Node ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}, load ${load.toFixed(1)}`);
// A row that failed may have left a server open, which ends with its input.
process.exit(results.every(holds) ? process.exitCode : 1);
