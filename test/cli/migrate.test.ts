import { expect, test } from "vitest";
import { BASH, folderOf, read, sdkCall, toolvet, toolvetJson } from "./support";

const call = (id, tool = BASH) => sdkCall(JSON.stringify([tool]), { model: `"${id}"` });
const TO_OPUS = ["migrate", "--model", "claude-opus-5-6"];

test("without --write it prints a diff, changes nothing and fails", () => {
  const folder = folderOf({ "a.ts": call("claude-sonnet-4-6") });
  const { status, stdout } = toolvet(folder, TO_OPUS);
  expect(stdout).toMatch(/^-.*claude-sonnet-4-6.*\n\+.*claude-opus-5-6/m);
  expect(status).toBe(1);
  expect(read(folder, "a.ts")).toBe(call("claude-sonnet-4-6"));
});

test("--write keeps a BOM and line ends, and a second run has nothing to do", () => {
  const saved = (id) => `\uFEFF${call(id).replaceAll("\n", "\r\n")}`;
  const folder = folderOf({ "a.ts": saved("claude-sonnet-4-6") });
  expect(toolvet(folder, [...TO_OPUS, "--write"]).status).toBe(0);
  expect(read(folder, "a.ts")).toBe(saved("claude-opus-5-6"));
  expect(toolvet(folder, TO_OPUS)).toMatchObject({ status: 0, stderr: expect.stringContaining("No file changes") });
});

test("what is left to do has its file and line, and fails the run", () => {
  const editor = { type: "text_editor_20250124", name: "str_replace_editor" };
  const folder = folderOf({ "a.ts": call("claude-3-7-sonnet-latest", editor) });
  const { status, stdout } = toolvet(folder, [...TO_OPUS, "--write"]);
  expect(stdout).toMatch(/^To do.*\na\.ts:3:\d+: The tool's name becomes/m);
  expect(status).toBe(1);
});

test.each([
  ["claude-opus-99", /claude-opus-99/],
  ["claude-3-opus-20240229", /is retired/],
])("the target %s is refused", (id, reason) => {
  const folder = folderOf({ "a.ts": call("claude-sonnet-4-6") });
  const { status, stderr } = toolvet(folder, ["migrate", "--model", id, "--write"]);
  expect(stderr).toMatch(reason);
  expect(status).toBe(2);
  expect(read(folder, "a.ts")).toBe(call("claude-sonnet-4-6"));
});

const FORCED = 'tool_choice: { type: "any" }';
const forcing = call("claude-opus-4-8").replace("tools:", `${FORCED}, tools:`);

test("notes that say the same are told once, the gravest first, and an ignored .env is searched", () => {
  const folder = folderOf({
    ".gitignore": ".env\n",
    ".env": "MODEL=claude-opus-4-8\n",
    "a.ts": forcing,
    "b.ts": forcing,
  });
  const { stdout } = toolvet(folder, [...TO_OPUS, "--write"]);
  expect(stdout).toMatch(/^To do.*\na\.ts:\d+:\d+: .*`tool_choice`.*\n {2}and b\.ts:\d+:\d+\n\.env:1:7: /m);
});

test("--format json gives the diff and each note, and changes nothing", () => {
  const folder = folderOf({ "a.ts": forcing });
  expect(toolvetJson(folder, TO_OPUS)).toMatchObject({
    status: 1,
    model: "claude-opus-5-6",
    changes: [{ file: "a.ts", diff: expect.stringMatching(/^\+.*claude-opus-5-6/m) }],
    todos: [{ file: "a.ts", line: 3, kind: "refusal" }],
    summary: { idsReplaced: 1, filesWritten: 0 },
  });
  expect(read(folder, "a.ts")).toBe(forcing);
});
