// The peers are no dependencies of the project: the benchmark installs them for itself,
// in bench/.peers or where BENCH_PEERS says.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { binOf, ROOT } from "../scripts/lib/project.mjs";

const PEERS = { typescript: "7.1.2", "vscode-langservers-extracted": "4.10.0" };
const FOLDER = path.resolve(ROOT, process.env.BENCH_PEERS || "bench/.peers");

/** The script behind a peer's command, installed first if need be. */
export function peerBin(name: keyof typeof PEERS, command: string): string {
  const manifest = path.join(FOLDER, "node_modules", name, "package.json");
  if (!existsSync(manifest) || JSON.parse(readFileSync(manifest, "utf8")).version !== PEERS[name]) {
    console.error(`Installing the peers into ${FOLDER}…`);
    mkdirSync(FOLDER, { recursive: true });
    writeFileSync(path.join(FOLDER, "package.json"), JSON.stringify({ private: true, dependencies: PEERS }));
    execSync("npm install --ignore-scripts --no-audit --no-fund", { cwd: FOLDER, stdio: "pipe" });
  }
  return binOf(name, command, FOLDER);
}
