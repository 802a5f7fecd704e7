// Preloaded into a measured process. Over IPC it tells the CPU time so far or the memory kept, and else the peak at exit.
if (process.send) {
  process.on("message", (what) => process.send(what === "cpu" ? cpuMilliseconds() : keptBytes()));
} else if (require("node:worker_threads").isMainThread) {
  process.on("exit", () => require("node:fs").writeSync(3, String(process.resourceUsage().maxRSS * 1024)));
}

function cpuMilliseconds() {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

function keptBytes() {
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
