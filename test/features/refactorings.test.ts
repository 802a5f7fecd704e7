import { describe, expect, test } from "vitest";
import { soundFixes } from "../../server/src/analysis/fixes";
import { lensesOf } from "../../server/src/features/lenses";
import { refactoringsAt } from "../../server/src/features/refactorings";
import { tokenBudgets } from "../../server/src/features/tokens";
import { BM25, mcpRequest, request, tool, tools } from "../rules/advice/requests";
import { analyse, inEachLanguage, json } from "../support/check";

/** What is offered with the cursor at the first `mark`. */
function offered(extension, text, mark, options = {}) {
  const { project, analysis, path } = analyse(extension, text, options);
  expect(text).toContain(mark);
  const fixes = soundFixes(project, analysis, refactoringsAt(analysis, text.indexOf(mark)));
  function apply(title) {
    const fix = fixes.find((one) => one.title.includes(title));
    expect(fix, `offered: ${fixes.map((one) => one.title)}`).toBeDefined();
    return { fix, after: project.edited(fix.edits).analyze(path) };
  }
  return { analysis, titles: fixes.map(({ title }) => title), apply };
}

const titles = (body, mark, options = {}) => offered("json", json(body), mark, options).titles;

function refactored(body, mark, title) {
  const { fix, after } = offered("json", json(body), mark).apply(title);
  expect(after.findings.filter(({ severity }) => severity === "error" || severity === "warning")).toEqual([]);
  return { ...JSON.parse(after.document.text), caveat: fix.caveat };
}

const loadedNames = (body) => body.tools.filter((one) => !one.defer_loading).map(({ name }) => name);
const MARKER = { type: "ephemeral", ttl: "1h" };
const IMPORT = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n';
const call = (list) =>
  `client.messages.create({ model: "claude-opus-5", max_tokens: 1, messages: [], tools: ${list} });\n`;

describe("adopting tool search", () => {
  const sixty = request([...tools(59), tool("last", { cache_control: MARKER })]);

  test.each(Object.entries(inEachLanguage(sixty)))(
    "on 60 tools in %s gives a clean file and a lower lens",
    (extension, text) => {
      const { analysis, apply } = offered(extension, text, "tools");
      expect(analysis.findings.map(({ rule }) => rule)).toEqual(["tool-search-advised"]);
      expect(lensesOf(analysis)[1].title).toMatch(/^≈ 8,\d\d0 tokens loaded$/);
      const { after } = apply("regex");
      expect([...after.findings, ...after.syntaxErrors]).toEqual([]);
      expect(lensesOf(after)[1].title).toMatch(/^≈ (?:9\d\d|1,0\d0) tokens loaded, ≈ 7,\d\d0 deferred$/);
      expect(tokenBudgets(after)[0].loaded).toBe(tokenBudgets(analysis)[0].afterDeferring);
    },
  );

  test("keeps the first three, says so, and moves the cache marker to the last of them", () => {
    const after = refactored(sixty, '"tools"', "BM25");
    expect(loadedNames(after)).toEqual([BM25.name, "tool_0", "tool_1", "tool_2"]);
    expect(after.caveat).toContain("`tool_0`, `tool_1` and `tool_2` stay loaded");
    expect(after.tools.filter((one) => one.cache_control)).toEqual([tool("tool_2", { cache_control: MARKER })]);
  });

  test("prefers the tool at the cursor, the forced one and those in use, up to five", () => {
    const body = request(tools(20), {
      tool_choice: { type: "tool", name: "tool_18" },
      system: [{ type: "text", text: "Start with tool_12, then tool_14 or tool_15." }],
      messages: [
        { role: "assistant", content: [{ type: "tool_use", id: "a", name: "tool_7", input: {} }] },
        { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "ok" }] },
      ],
    });
    expect(loadedNames(refactored(body, "tool_19", "BM25")).slice(1)).toEqual([
      "tool_7",
      "tool_12",
      "tool_14",
      "tool_18",
      "tool_19",
    ]);
  });

  test("defers an MCP server by default, but for a tool in use", () => {
    const body = mcpRequest(
      { configs: { find: { enabled: true }, drop: { enabled: false } }, cache_control: MARKER },
      [],
      {
        system: "Use find, never drop.",
      },
    );
    expect(refactored(body, '"tools"', "BM25").tools).toEqual([
      { ...BM25, cache_control: MARKER },
      {
        type: "mcp_toolset",
        mcp_server_name: "crm",
        default_config: { defer_loading: true },
        configs: { find: { enabled: true, defer_loading: false }, drop: { enabled: false } },
      },
    ]);
  });

  test("leaves a client toolset and code execution loaded", () => {
    const fixedOnes = [
      { type: "computer_toolset_20260801" },
      { type: "code_execution_20260120", name: "code_execution" },
    ];
    expect(refactored(request([...tools(12), ...fixedOnes]), '"tools"', "BM25").tools.slice(-2)).toEqual(fixedOnes);
  });

  test("gives every request that shares the tools one search tool", () => {
    const text = `${IMPORT}const SHARED = ${json(tools(12))};\n${call(`[...SHARED, ${json(tool("a"))}]`)}${call(`[...SHARED]`)}${call("SHARED")}`;
    const { after } = offered("ts", text, "tools: [...").apply("BM25");
    expect(after.requests.map((one) => one.tools.filter(({ name }) => name === BM25.name).length)).toEqual([1, 1, 1]);
  });

  test("is not offered outside the list, on three tools, or on a model without it", () => {
    expect(titles(sixty, "max_tokens")).toEqual([]);
    expect(titles(request(tools(3)), '"tools"')).toEqual([]);
    expect(titles({ ...sixty, model: "claude-opus-4-1" }, '"tools"')).toEqual([]);
  });
});

describe("other versions", () => {
  const search = { type: "web_search_20250305", name: "web_search" };

  test("a web tool upgrades with dynamic filtering, or safely without", () => {
    expect(titles(request([search]), search.type)).toEqual([
      "Upgrade to `web_search_20260318`",
      "Upgrade to `web_search_20260318`, keeping direct calls",
      "Upgrade to `web_search_20260209`",
      "Upgrade to `web_search_20260209`, keeping direct calls",
    ]);
    expect(refactored(request([search]), search.type, "20260318`, keeping")).toMatchObject({
      tools: [{ type: "web_search_20260318", allowed_callers: ["direct"] }],
      caveat: undefined,
    });
  });

  test("only what the model takes is offered", () => {
    expect(titles(request([search], { model: "claude-haiku-4-5" }), search.type)).toEqual([
      "Upgrade to `web_search_20260318`, keeping direct calls",
      "Upgrade to `web_search_20260209`, keeping direct calls",
    ]);
    expect(titles(request([{ ...search, type: "web_search_20260318" }]), "web_search_")).toEqual([]);
  });

  test("a search tool switches variant, also from its undated type", () => {
    const body = request([{ ...BM25, type: BM25.name }, tool("rare", { defer_loading: true })]);
    expect(titles(body, BM25.name)).toEqual(["Switch to `tool_search_tool_regex_20251119`"]);
    expect(refactored(body, BM25.name, "Switch").tools[0].name).toBe("tool_search_tool_regex");
  });

  test("one arm of a choice between versions is left alone", () => {
    const text = `${IMPORT}declare const a: boolean;\n${call('[{ type: a ? "web_fetch_20260209" : "web_fetch_20250910", name: "web_fetch" }]')}`;
    const { analysis, titles } = offered("ts", text, "web_fetch_20250910");
    expect(analysis.requests[0].tools).toHaveLength(2);
    expect(titles).toEqual([]);
  });
});

describe("making a tool callable from code", () => {
  const execution = (date) => ({ type: `code_execution_${date}`, name: "code_execution" });
  const callable = tool("orders", { allowed_callers: ["code_execution_20260120"] });

  test.each([
    ["adds", [], "20260120"],
    ["upgrades", [execution("20250825")], "20260120"],
    ["keeps", [execution("20260521")], "20260521"],
  ])("%s code execution", (_, present, date) => {
    expect(refactored(request([...present, tool("orders")]), "orders", "callable").tools).toEqual([
      execution(date),
      callable,
    ]);
  });

  test("drops what rules it out, and says so", () => {
    const body = request([tool("orders", { strict: true })], {
      tool_choice: { type: "auto", disable_parallel_tool_use: true },
    });
    const after = refactored(body, "orders", "callable");
    expect([after.tools[1], after.tool_choice]).toEqual([callable, { type: "auto" }]);
    expect(after.caveat).toMatch(/drops `strict`.*drops `disable_parallel_tool_use`/);
  });

  test("keeps direct calls for a forced tool", () => {
    const body = request([tool("orders")], { tool_choice: { type: "tool", name: "orders" } });
    expect(refactored(body, "orders", "callable").tools[1].allowed_callers).toEqual([
      "direct",
      "code_execution_20260120",
    ]);
  });

  test.each([
    ["on Haiku 4.5", request([tool("orders")], { model: "claude-haiku-4-5" })],
    [
      "on Bedrock",
      request([tool("orders")], {
        model: "global.anthropic.claude-sonnet-4-6",
        anthropic_version: "bedrock-2023-05-31",
      }),
    ],
    ["twice", request([execution("20260120"), callable])],
  ])("is not proposed %s", (_, body) => {
    const text = json(body);
    const { analysis } = analyse("json", text);
    expect(analysis.requests).toHaveLength(1);
    const proposed = refactoringsAt(analysis, text.indexOf("orders"));
    expect(proposed.filter(({ withheld }) => !withheld)).toEqual([]);
  });
});
