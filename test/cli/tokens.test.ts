import { expect, test } from "vitest";
import { customTools, folderOf, request, toolvet, toolvetJson } from "./support";

const REPLY = {
  result: { tools: customTools(3).map(({ input_schema, ...tool }) => ({ ...tool, inputSchema: input_schema })) },
};

test("prints a request's budget as an estimate", () => {
  const { status, stdout } = toolvet(folderOf({ "a.json": request(customTools(3)) }), ["tokens"]);
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/^a\.json:4:3\nEstimate for Claude Sonnet 5: [\s\S]*tool_2/),
  ]);
});

test("--max fails only above the loaded figure", () => {
  const folder = folderOf({ "a.json": request(customTools(3)) });
  const [{ loaded }] = toolvetJson(folder, ["tokens"]).budgets;
  expect(toolvet(folder, ["tokens", "--max", `${loaded}`]).status).toBe(0);
  expect(toolvet(folder, ["tokens", "--max", `${loaded - 1}`])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("a.json:4:3: over budget"),
  });
  expect(toolvet(folder, ["tokens", "--max", "10k"]).status).toBe(2);
});

test("counts an MCP reply that is named or piped in, for the declared model", () => {
  const folder = folderOf({ "reply.json": REPLY });
  const named = toolvetJson(folder, ["tokens", "reply.json", "--model", "claude-haiku-4-5"]);
  expect(named.budgets).toMatchObject([{ model: "claude-haiku-4-5-20251001", rows: [{ name: "tool_0" }, {}, {}] }]);
  expect(toolvetJson(folder, ["tokens", "-"], { input: JSON.stringify(REPLY) }).budgets).toMatchObject([
    { model: null },
  ]);
  expect(toolvetJson(folder, ["tokens"]).budgets).toMatchObject([{ file: "reply.json" }]);
});

test("--max does not pass when there is nothing to count", () => {
  expect(toolvet(folderOf({ "a.json": {} }), ["tokens", "--max", "100"]).status).toBe(2);
});

test("--max does not pass a request none of whose tools could be counted", () => {
  const text =
    'import anthropic, plugins\nanthropic.Anthropic().messages.create(model="claude-opus-5", tools=plugins.all())';
  const { status, stdout, stderr } = toolvet(folderOf({ "a.py": text }), ["tokens", "--max", "1000"]);
  expect(stdout).toContain("The tools are added at run time.");
  expect([status, stderr]).toEqual([2, expect.stringContaining("No tool could be counted")]);
});
