import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { findPython } from "../../../scripts/lib/python.mjs";
import { FINAL_REPLY, type Job, MAX_REQUESTS, MESSAGES_URL, type Run } from "./recording";

/** For each job, a run per environment, all in one Python process. */
export function runPython(jobs: readonly Job[]): Run[][] {
  const python = findPython();
  if (!python) throw new Error("No Python found. Put python3 on the PATH, or set PYTHON_PREFIX to its folder.");
  const input = JSON.stringify({ jobs, url: MESSAGES_URL, maxRequests: MAX_REQUESTS, finalReply: FINAL_REPLY });
  const script = fileURLToPath(new URL("record.py", import.meta.url));
  return JSON.parse(execFileSync(python, ["-B", script], { input, encoding: "utf8", maxBuffer: 2 ** 30 }));
}
