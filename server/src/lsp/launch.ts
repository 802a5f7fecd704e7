import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { isMainThread } from "node:worker_threads";
import { runBundle } from "../host/code-cache";

// Compiled code is valid only under the flags that it was made with. So Node's modules load before these, and ours after.
if (isMainThread) {
  for (const name of ["node:child_process", "node:crypto", "node:fs/promises", "node:net"]) require(name);
  // Optimising the grammars costs more time and memory than it would ever save on single edits.
  setFlagsFromString("--liftoff-only");
  // The server lives as long as the window, mostly idle.
  setFlagsFromString("--optimize-for-size");
  // Most of a check runs too seldom to leave the interpreter by itself. This takes a fifth off a keystroke.
  setFlagsFromString("--always-sparkplug");
}

runBundle(join(__dirname, "server.bundle.js"), { isTypical: isMainThread });
