import { expect, test } from "vitest";
import { analyse } from "../support/check";

const CALL = 'client.messages.create(model=name, tools=[{"type": "computer_toolset_20260801"}])';

function said(lines, lineEnd = "\n") {
  const text = ["import anthropic", "client = anthropic.Anthropic()", ...lines, ""].join(lineEnd);
  const { findings } = analyse("py", text, { models: ["claude-sonnet-4-6"] }).analysis;
  return findings.map(({ rule, message }) => (rule === "unused-ignore" ? message : rule));
}

test.each([
  ["claude-opus-56", /Did you mean `claude-opus-5-6`\? This comment has no effect/],
  ["gpt-5", /has no effect/],
  ["", /names no model/],
])("a comment that names %j says so, and the configured model holds", (id, message) => {
  expect(said([`# toolvet-model ${id}`, CALL])).toEqual([expect.stringMatching(message), "unsupported-model"]);
});

test("a wrong comment does not end the one before it", () => {
  expect(said(["# toolvet-model claude-opus-5", "# toolvet-model gpt-5", CALL])).toEqual([
    expect.stringContaining("has no effect"),
  ]);
});

test.each([
  ["gpt-5, claude-opus-5", "other names hold"],
  ["claude-opus-7", "newer than our data"],
])("a comment that names %s outranks the configured model", (ids, message) => {
  expect(said([`# toolvet-model ${ids}`, CALL])).toEqual([expect.stringContaining(message)]);
});

test.each(["\n", "\r\n", "\r"])("Python's lines may end in %j", (lineEnd) => {
  const lines = [
    "# a remark",
    "def ask(name):",
    `    ${CALL}`,
    "    # toolvet-ignore unsupported-model",
    `    ${CALL}`,
  ];
  expect(said([...lines, `    ${CALL}`], lineEnd)).toEqual(["unsupported-model", "unsupported-model"]);
});
