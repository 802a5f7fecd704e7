import { spawnSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export { folderOf } from "../host/folder";

/** The build under test. */
export const DIST = process.env.TOOLVET_DIST ?? fileURLToPath(new URL("../../dist", import.meta.url));

export const COMMAND = ["--require", fileURLToPath(new URL("fixed-date.cjs", import.meta.url)), join(DIST, "cli.js")];

/** Runs the built CLI in a folder. `options.node` holds flags for Node; all but `command` of the rest go to `spawnSync`. */
export function toolvet(cwd, args, { node = [], command = COMMAND, ...options } = {}) {
  const { status, stdout, stderr } = spawnSync(process.execPath, [...node, ...command, ...args], {
    cwd,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
    timeout: 50_000,
    ...options,
  });
  return { status, stdout, stderr };
}

/** The same with `--format json`, and the parsed output spread into the result. */
export function toolvetJson(cwd, args, options = {}) {
  const result = toolvet(cwd, [...args, "--format", "json"], options);
  return { ...result, ...JSON.parse(result.stdout) };
}

/** Into `folder/dist`, without the compiled code that other tests' runs may be writing. */
export function copyDist(folder) {
  cpSync(DIST, join(folder, "dist"), { recursive: true, filter: (path) => !/\.cache[.\d]*$/.test(path) });
}

export function read(folder, name) {
  return readFileSync(join(folder, name), "utf8");
}

export function request(tools, fields = {}) {
  return { model: "claude-sonnet-5", max_tokens: 1024, tools, messages: [{ role: "user", content: "Hi" }], ...fields };
}

export function customTools(count) {
  return Array.from({ length: count }, (_, index) => ({
    name: `tool_${index}`,
    description: `Looks up record ${index} and returns it as JSON.`,
    input_schema: { type: "object", properties: { id: { type: "string" } } },
  }));
}

export const BASH = { type: "bash_20250124", name: "bash" };
export const CLEAN = request([BASH]);
/** One error with a safe fix. */
export const CLASHING = request([
  { type: "web_search_20260209", name: "web_search" },
  { type: "code_execution_20250825", name: "code_execution" },
]);
/** One error at line 7, column 15. */
export const MISNAMED = request([{ ...BASH, name: "shell" }]);

/** A TypeScript module that sends `tools`, an expression, to a model. */
export function sdkCall(tools, { model = '"claude-sonnet-5"', imports = "" } = {}) {
  return `import Anthropic from "@anthropic-ai/sdk";
${imports}
await new Anthropic().messages.create({ model: ${model}, max_tokens: 1024, tools: ${tools}, messages: [] });
`;
}
