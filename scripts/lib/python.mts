// Finds the Python that tests run: where PYTHON_PREFIX says, where `.ci/run` installs it, or on the PATH.
import { existsSync } from "node:fs";
import path from "node:path";
import { findOnPath, ROOT } from "./project.mjs";

/** Names the file in which suites that found no Python list themselves, one a line. */
export const SKIPPED_LIST = "TOOLVET_SKIPPED_LIST";

export function findPython(): string | undefined {
  const installed = path.join(process.env.PYTHON_PREFIX || path.join(ROOT, ".editors/python"), "bin/python3");
  return process.env.PYTHON_PREFIX || existsSync(installed) ? installed : findOnPath("python3");
}
