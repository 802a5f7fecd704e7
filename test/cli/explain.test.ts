import { expect, test } from "vitest";
import { builtinCatalog } from "../../server/src/catalog";
import { renderMarkdown } from "../../server/src/cli/markdown";
import { explain, topicsOf } from "../../server/src/features/explain";
import { folderOf, toolvet, toolvetJson } from "./support";

test.each([
  ["web_fetch_20260309", "`web_fetch_20260309` (this)"],
  ["web_fetch", "Capability-keyed"],
  ["claude-haiku-4-5", "Claude Haiku 4.5"],
  ["advisor-tool-2026-03-01", "Enables: `advisor_20260301`"],
  ["defer_loading", "When it pays:"],
  ["missing-beta", '"anthropic-beta": "advisor-tool-2026-03-01"'],
  ["unused-ignore", "silences nothing"],
])("explains %s", (topic, words) => {
  expect(toolvet(folderOf(), ["explain", topic])).toEqual({
    status: 0,
    stdout: expect.stringContaining(words),
    stderr: "",
  });
});

test("every listed topic has a card that renders with no markup left", () => {
  for (const topic of Object.values(topicsOf(builtinCatalog)).flat()) {
    const card = explain(topic, builtinCatalog, { today: "2026-12-25" });
    expect(card, topic).toBeDefined();
    expect(renderMarkdown(card, 100).join("\n"), topic).not.toMatch(/\*\*\w|```|\]\(http|^\| /m);
  }
});

test("a table wraps its widest column to fit", () => {
  expect(renderMarkdown(`| A | B |\n| --- | --- |\n| x\\|y | ${"word ".repeat(5)}end |`, 20)).toEqual([
    "A    B",
    `---  ${"-".repeat(20)}`,
    "x|y  word word word word",
    "     word end",
  ]);
});

test("gives a verdict for a model, and knows the user's catalog", () => {
  const folder = folderOf({
    "toolvet.json": { catalog: { tools: [{ type: "bash_20270101", like: "bash_20250124" }] } },
  });
  expect(toolvet(folder, ["explain", "computer_20251124", "--model", "claude-opus-5-6"]).stdout).toMatch(
    /^Refused on Claude Opus 5\.6/,
  );
  expect(toolvet(folder, ["explain"]).stdout).toContain("bash_20270101");
});

test.each([
  ["claude-opus-9", 0],
  ["claude-opus-56", 2],
])("tells of the model %s in toolvet.json, and exits %i", (model, status) => {
  expect(toolvet(folderOf({ "toolvet.json": { model } }), ["explain", "bash"])).toMatchObject({
    status,
    stderr: expect.stringContaining(model),
  });
});

test.each([
  ["web-serch", "Did you mean `web_search`?"],
  ["constructor", "lists the topics"],
])("refuses %s", (topic, advice) => {
  expect(toolvet(folderOf(), ["explain", topic])).toEqual({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(advice),
  });
});

test.each([
  ["computer_20251124", "tool", { name: "computer", models: { "claude-opus-5-6": { status: "no" } } }],
  ["claude-opus-5-6", "model", { lifecycle: { state: "active" }, tools: { computer_20251124: { status: "no" } } }],
  ["advisor-tool-2026-03-01", "beta", { requiredFor: expect.arrayContaining(["advisor_20260301"]) }],
  ["defer_loading", "field", { kind: "boolean", tools: expect.arrayContaining(["custom"]) }],
  ["missing-beta", "rule", { severity: "error", bad: expect.any(Object) }],
])("gives the facts on %s as JSON", (topic, kind, facts) => {
  expect(toolvetJson(folderOf(), ["explain", topic])).toMatchObject({
    status: 0,
    topic,
    kind,
    asOf: builtinCatalog.date,
    facts,
    markdown: expect.stringContaining(topic),
  });
});

test("lists the topics as JSON", () => {
  expect(toolvetJson(folderOf(), ["explain"]).topics.versions).toContain("bash_20250124");
});
