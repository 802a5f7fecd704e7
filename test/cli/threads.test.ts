import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { threadsThatPay } from "../../server/src/cli/threads";
import { COMMAND, folderOf, read, sdkCall, toolvet } from "./support";

const AGENTS = 40;

/** Agents that each have a mistake of their own, and share modules with others. */
function project() {
  const agents = Array.from({ length: AGENTS }, (_, index) => [
    `agents/${index}.ts`,
    sdkCall(`[shared, { type: "web_search_2025030${index % 9}", name: "web_search" }]`, {
      imports: `import { shared } from "../tools/${index % 2 ? "shell" : "plain"}";`,
    }),
  ]);
  return folderOf({
    ...Object.fromEntries(agents),
    "tools/shell.ts": 'export const shared = { type: "bash_20250124", name: "sh" };',
    "tools/plain.ts": 'export const shared = { name: "a.b", ["input_" + "schema"]: { type: "object" } };',
    "deep.claude-request.json": "[".repeat(1000),
  });
}

/** Runs `inHelper` in each helper when it has sent a result, and holds the main thread back until one has. */
function withHelpers(folder, inHelper) {
  const preload = `const threads = require("node:worker_threads");
const { existsSync, appendFileSync } = require("node:fs");
const { postMessage } = MessagePort.prototype;
MessagePort.prototype.postMessage = function (message, ...rest) {
  postMessage.call(this, message, ...rest);
  if (!message?.path) return;
  if (threads.isMainThread) while (!existsSync("helped")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  else { appendFileSync("helped", "x"); ${inHelper} }
};`;
  writeFileSync(join(folder, ".preload"), preload);
  const command = ["--require", join(folder, ".preload"), ...COMMAND];
  return toolvet(folder, ["check", "--format", "json", "--threads", "3"], { command });
}

test.each([
  ["that work", ""],
  ["that die", "process.exit(1);"],
])("the output is the same with helpers %s", (_, inHelper) => {
  const folder = project();
  const alone = toolvet(folder, ["check", "--format", "json", "--threads", "1"]);
  const files = JSON.parse(alone.stdout).findings.map(({ file }) => file);
  expect(files).toEqual(expect.arrayContaining(["agents/39.ts", "tools/shell.ts"]));
  expect(alone.status).toBe(2);
  expect(withHelpers(folder, inHelper)).toEqual(alone);
  expect(read(folder, "helped")).toContain("x");
});

test.each([
  ["that works", ""],
  ["that dies", "process.exit(1);"],
])("the output is the same with a parsing thread %s", (_, inParser) => {
  const filler = `// ${"x".repeat(30_000)}\n`;
  const agents = Array.from({ length: AGENTS }, (_, index) => [
    `${index}.ts`,
    filler + sdkCall(`[{ type: "web_search_2025030${index % 9}", name: "web_search" }]`),
  ]);
  const folder = folderOf(Object.fromEntries(agents));
  // The main thread offers no further file until a tree is on its way.
  const preload = `const { isMainThread } = require("node:worker_threads");
const { existsSync, appendFileSync } = require("node:fs");
const { postMessage } = MessagePort.prototype;
MessagePort.prototype.postMessage = function (message, ...rest) {
  postMessage.call(this, message, ...rest);
  if (message?.table) { appendFileSync("parsed", "x"); ${inParser} }
  if (isMainThread && message?.file) while (!existsSync("parsed")) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
};`;
  writeFileSync(join(folder, ".preload"), preload);
  const command = ["--require", join(folder, ".preload"), ...COMMAND];
  const alone = toolvet(folder, ["check", "--format", "json", "--threads", "1"], { command });
  expect(JSON.parse(alone.stdout).findings.length).toBeGreaterThan(AGENTS / 2);
  expect(existsSync(join(folder, "parsed"))).toBe(false);
  expect(toolvet(folder, ["check", "--format", "json", "--threads", "2"], { command })).toEqual(alone);
  expect(read(folder, "parsed")).toContain("x");
});

test.each([
  ["while the main thread warms up", 500, 1, 5000, 1],
  ["near the end", 1000, 150, 100, 0],
  ["with 19 s of work left", 1000, 50, 950, 9],
])("the threads that pay %s", (_, elapsed, done, left, threads) => {
  expect(threadsThatPay(elapsed, done, left)).toBe(threads);
});
