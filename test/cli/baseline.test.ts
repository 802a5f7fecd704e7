import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folderOf, MISNAMED, read, toolvet, toolvetJson } from "./support";

function call(name, toolName = '"shell"') {
  return `def ${name}():
    """Asks about ${name}. ${"It is a long story. ".repeat(8)}"""
    client.messages.create(model="claude-sonnet-5", max_tokens=9, messages=[], tools=[{"type": "bash_20250124", "name": ${toolName}}])
    return "${name} ${"and so on ".repeat(15)}"
`;
}

const program = (...parts) => ["import anthropic\nclient = anthropic.Anthropic()\n", ...parts].join("\n");

/** Records `before`, then checks `after` against that. */
function compare(before, after, change = (baseline) => baseline) {
  const folder = folderOf({ "src/a.py": before });
  expect(toolvet(folder, ["check", "--write-baseline", "known.json"])).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/^Wrote \d findings? to known\.json/),
  });
  writeFileSync(join(folder, "src/a.py"), after);
  writeFileSync(join(folder, "known.json"), change(read(folder, "known.json")));
  return toolvetJson(join(folder, "src"), ["check", "--baseline", "../known.json"]);
}

test("covers a finding that moved or was reformatted, from any working folder", () => {
  const after = program("\n\n# moved\n", call("renamed", "'shell'")).replaceAll("\n", "\r\n");
  expect(compare(program(call("old")), after)).toMatchObject({
    status: 0,
    findings: [],
    summary: { errors: 0, baselined: 1, baselineUnused: 0 },
  });
});

test("a copy of an old mistake is new, and the copy is what is reported", () => {
  expect(compare(program(call("old")), program(call("copy"), call("old")))).toMatchObject({
    status: 1,
    findings: [{ line: 6, rule: "wrong-tool-name" }],
    summary: { baselined: 1 },
  });
});

test("a mended finding does not make room for another of the same rule", () => {
  expect(compare(program(call("old")), program(call("old", '"sh"')))).toMatchObject({
    status: 1,
    summary: { baselined: 0, baselineUnused: 1 },
  });
});

test("a finding that has become graver is new", () => {
  const text = program(call("old"));
  expect(compare(text, text, (baseline) => baseline.replace('"error"', '"warning"')).status).toBe(1);
});

test("another release may word a finding differently", () => {
  const text = program(call("old"));
  const reword = (baseline) => baseline.replace('"message": "', '"message": "Once: ');
  expect(compare(text, text, reword).status).toBe(1);
  expect(compare(text, text, (baseline) => reword(baseline).replace('"toolvet": "', '"toolvet": "0')).status).toBe(0);
});

test("the text says what the baseline hides", () => {
  const folder = folderOf({ "a.json": MISNAMED });
  expect(toolvet(folder, ["check", "--write-baseline", "b.json"]).stdout).toMatch(
    /^No new problems\.\nThe baseline covers 1 finding\./,
  );
});

test.each([
  [undefined, "does not exist"],
  ["<<<<<<< HEAD", "not valid JSON"],
  ['{"version": 2}', "has version 2"],
  ['{"version": 1, "findings": [null]}', "not written by --write-baseline"],
])("refuses the baseline %s", (text, cause) => {
  const folder = folderOf({ "a.json": MISNAMED, ...(text && { "b.json": text }) });
  expect(toolvet(folder, ["check", "--baseline", "b.json"])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(cause),
  });
});

test("overwrites a baseline, but no other file, and records no incomplete run", () => {
  const folder = folderOf({ "a.json": MISNAMED });
  const before = read(folder, "a.json");
  const write = (...args) => toolvet(folder, ["check", "--write-baseline", ...args]).status;
  expect([write("b.json"), write("b.json"), write("a.json"), write("c.json", ".", "nope")]).toEqual([0, 0, 2, 2]);
  expect(read(folder, "a.json")).toBe(before);
  expect(existsSync(join(folder, "c.json"))).toBe(false);
});
