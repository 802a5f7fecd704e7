import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { describe } from "vitest";
import { findPython, SKIPPED_LIST } from "../../scripts/lib/python.mjs";

export const PYTHON = findPython();

const PROBE = `import importlib.util, sys
sys.exit(sys.version_info < (3, 10) or not all(map(importlib.util.find_spec, sys.argv[1:])))`;

/** A suite that needs Python and these modules. Without them it is skipped, and `npm test` names it. */
export function describeWithPython(name, modules, body) {
  const canRun = PYTHON !== undefined && spawnSync(PYTHON, ["-c", PROBE, ...modules]).status === 0;
  const list = process.env[SKIPPED_LIST];
  if (!canRun && list) {
    const libraries = modules.length > 0 ? ` with ${modules.join(", ")}` : "";
    appendFileSync(list, `"${name}": no Python 3.10 or later${libraries} found.\n`);
  }
  describe.skipIf(!canRun)(name, body);
}
