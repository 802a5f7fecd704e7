import { join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { runBundle } from "../host/code-cache";
import { tuneCompiler } from "../host/compiler";

// Optimising the grammars would cost more than it ever saves on single edits, and the server lives long, mostly idle.
if (isMainThread) tuneCompiler("--liftoff-only", "--optimize-for-size");

runBundle(join(__dirname, "server.bundle.js"), { isTypical: isMainThread });
