// Installs the dependencies when they are missing or differ from the lock file.
// Plain JavaScript on Node's own modules, since it runs before anything is installed.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";

const locked = packagesIn("package-lock.json");
const installed = packagesIn("node_modules/.package-lock.json");
const stale = Object.entries(locked).some(
  ([path, { version, optional }]) => path !== "" && !optional && installed[path]?.version !== version,
);

if (stale) {
  console.log("Installing the dependencies…");
  // No dependency needs its install script, and the caller builds.
  // `npm install --global GIT_URL`, which pre-commit runs, hands its `--global` down to this script.
  const command = "npm install --no-global --include=dev --no-save --ignore-scripts --no-audit --no-fund";
  process.exitCode = spawnSync(command, { shell: true, stdio: "inherit" }).status ?? 1;
}

function packagesIn(lockFile) {
  return existsSync(lockFile) ? JSON.parse(readFileSync(lockFile, "utf8")).packages : {};
}
