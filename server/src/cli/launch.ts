#!/usr/bin/env node
import { join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { runBundle } from "../host/code-cache";
import { tuneCompiler } from "../host/compiler";

if (isMainThread) tuneCompiler();

runBundle(join(__dirname, "cli.bundle.js"), {
  isTypical: isMainThread && ["check", "hook"].includes(process.argv[2] ?? ""),
});
