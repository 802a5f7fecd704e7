import { expect, test } from "vitest";
import { lensesOf } from "../../server/src/features/lenses";
import { reportAt } from "../../server/src/features/reports";
import { BM25, mcpRequest, request, tool, tools } from "../rules/advice/requests";
import { analyse, json } from "../support/check";

function report(kind, body) {
  const { analysis } = analyse("json", json(body));
  return reportAt(analysis, kind, lensesOf(analysis)[0].at.start).html;
}

const count = (text, part) => text.split(part).length - 1;

test("the token report has a bar per tool and per total", () => {
  const page = report("tokens", request([BM25, ...tools(2), tool("rare", { defer_loading: true })]));
  expect([count(page, '<span class="loaded"'), count(page, '<span class="deferred"')]).toEqual([3 + 2, 1]);
  expect(page).toMatch(/An estimate for Claude Opus 5.*Before deferring.*After deferring/s);
});

test("it forecasts the saving, caps a long list and names what it could not see", () => {
  const page = report("tokens", mcpRequest({}, tools(249)));
  expect(page).toMatch(/9\d% less, if you adopt tool search/);
  expect(count(page, 'class="description"')).toBe(200);
  expect(page).toContain("Not shown, but in the totals: 50 more");
  expect(page).toMatch(/What could not be seen.*<code>crm \(MCP\)<\/code>/s);
});

test("the models report gives each model its result and reason", () => {
  const page = report("models", request([{ type: "web_search_20260209", name: "web_search" }]));
  expect(page).toMatch(/Claude Haiku 4\.5<\/th>\n.*Refuses.*<code>allowed_callers<\/code>/);
  expect(page).toMatch(/<strong>Claude Opus 5<\/strong>.*\n.*Runs/);
});

test.each(["tokens", "models"])("users' text stays text in the %s report", (kind) => {
  const markup = '<img src=x><script>1</script>"&';
  const page = report(kind, request([tool(markup, { description: `**bold** ${markup}` }), { type: markup }]));
  expect(page).toContain("&#60;img src=x&#62;&#60;script&#62;");
  expect(page).not.toMatch(/<img|<script|<strong>bold/);
  expect(page).toContain(`http-equiv="Content-Security-Policy" content="default-src 'none'`);
});

test("the offset picks the request, and none outside them", () => {
  const text = `${[request([tool("first")]), request([tool("second")])].map((one) => JSON.stringify(one)).join("\n")}\n\n`;
  const { analysis } = analyse("jsonl", text);
  const at = (offset) => reportAt(analysis, "tokens", offset);
  expect(at(text.indexOf("second"))).toMatchObject({
    title: "Tool tokens: main.jsonl, line 2",
    html: expect.stringContaining("<code>second</code>"),
  });
  expect(at(text.length)).toBeUndefined();
});

test("alternatives stand under one heading", () => {
  const list = (names) => JSON.stringify(names.map((name) => ({ name, input_schema: { type: "object" } })));
  const text = `import Anthropic from "@anthropic-ai/sdk";
new Anthropic().messages.create({ model: "claude-opus-5", tools: flag() ? ${list(["a", "b", "c"])} : ${list(["d", "e"])} });`;
  const { analysis } = analyse("ts", text);
  const { html } = reportAt(analysis, "tokens", text.indexOf("tools"));
  expect(html.match(/alternative/gi)).toHaveLength(1);
  expect(html).toMatch(/<code>c<[\s\S]*Alternatives[\s\S]*<code>d<[\s\S]*<code>e</);
});
