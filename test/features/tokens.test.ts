import { describe, expect, test } from "vitest";
import { builtinCatalog as catalog } from "../../server/src/catalog";
import { budgetOfToolList, renderBudgetText, tokenBudgets } from "../../server/src/features/tokens";
import { heaviestTogether } from "../../server/src/tokens/estimate";
import { condition, negate } from "../../server/src/values/guard";
import { BM25, mcpRequest, request, tool, tools } from "../rules/advice/requests";
import { analyse, json } from "../support/check";

const budgetIn = (extension, text) => tokenBudgets(analyse(extension, text).analysis)[0];
const budget = (body) => budgetIn("json", json(body));
const listed = (value, model = undefined) =>
  budgetOfToolList({ path: "/app/list.json", language: "json", text: json(value) }, catalog, model);
const inTypeScript = (setup, list) =>
  budgetIn(
    "ts",
    `import Anthropic from "@anthropic-ai/sdk";\n${setup}\nnew Anthropic().messages.create({ model: "claude-opus-5", max_tokens: 1, messages: [], tools: ${list} });`,
  );

describe("a request's budget", () => {
  test("follows the length of the compact JSON, the model and the tool choice", () => {
    const base = JSON.stringify(tool("orders")).length / 3.6 + 8;
    const on = (fields) => budget(request([tool("orders", { cache_control: { type: "ephemeral" } })], fields)).loaded;
    expect(on({ model: "claude-sonnet-4-6" })).toBe(497 + Math.round(base));
    expect(on({ model: "claude-opus-5" })).toBe(286 + Math.round(base * 1.4));
    expect(on({ tool_choice: { type: "any" } })).toBe(406 + Math.round(base * 1.4));
  });

  test("keeps deferred tools apart, and the search tool out of the total before", () => {
    const plain = budget(request(tools(2)));
    const searched = budget(request([BM25, tool("tool_0"), tool("tool_1", { defer_loading: true })]));
    expect(searched.deferred).toBe(plain.rows[1].loaded);
    expect(searched.beforeDeferring).toBe(plain.loaded);
    expect(searched.afterDeferring).toBe(searched.loaded);
    expect(plain.afterDeferring).toBeUndefined();
  });

  test("counts the system prompt once beside the toolsets, and follows their members", () => {
    const computer = { type: "computer_toolset_20260801" };
    expect(budget(request([computer])).loaded).toBe(4520);
    expect(budget(request([{ ...computer, configs: { zoom: { enabled: false } } }])).loaded).toBe(4110);
    expect(budget(request([computer, { type: "browser_toolset_20260801" }])).loaded).toBe(4520 + 6610 - 286);
  });

  test("splits a pinned MCP list by its configs", () => {
    const each = budget(request(tools(1))).rows[0].loaded;
    const configs = { tool_0: { defer_loading: false }, tool_1: { enabled: false } };
    const { rows, unseen } = budget(mcpRequest({ tools: tools(4), default_config: { defer_loading: true }, configs }));
    expect(rows).toMatchObject([{ name: "crm (MCP)", loaded: each, deferred: 2 * each }]);
    expect(unseen).toEqual([]);
  });

  test.each([
    [mcpRequest({}), "`crm (MCP)` are known only to the server"],
    [request([{ type: "wait_20261101", name: "wait" }]), "No figure is known for `wait_20261101`"],
    [request(tools(1), { model: "claude-opus-5-6" }), "system prompt is not known for Claude Opus 5.6"],
    [request(tools(1), { model: "claude-opus-9" }), "The model is not known"],
    [request([tool("orders", { description: "注文を検索します。" })]), "fitted on English"],
  ])("says what it cannot see: %#", (body, note) => {
    expect(budget(body).unseen).toEqual([expect.stringContaining(note)]);
  });

  test("counts 10,000 tools", () => {
    const { rows, loaded, afterDeferring } = budget(request(tools(10_000)));
    expect(rows).toHaveLength(10_000);
    expect(loaded).toBeGreaterThan(1_000_000);
    expect(afterDeferring).toBeLessThan(1000);
  }, 30_000);
});

describe("in code", () => {
  const [small, large] = [json(tool("small")), json(tool("large", { description: "x".repeat(900) }))];

  test("takes the heavier of two alternatives, and adds independent ones", () => {
    const either = inTypeScript("declare const a: boolean;", `a ? [${small}] : [${large}]`);
    expect(either.loaded).toBe(inTypeScript("", `[${large}]`).loaded);
    expect(either.rows.map(({ counted }) => counted)).toEqual([false, true]);
    const both = inTypeScript(
      "declare const a: boolean, b: boolean;",
      `[...(a ? [${small}] : []), ...(b ? [${large}] : [])]`,
    );
    expect(both.loaded).toBe(inTypeScript("", `[${small}, ${large}]`).loaded);
  });

  test("names an open list and an unread part", () => {
    const { unseen, partial } = inTypeScript("", `[{ name: "a", input_schema: load() }, ...more()]`);
    expect(unseen).toEqual(["The list has tools that could not be read.", "Parts of `a` could not be read."]);
    expect(partial).toBe(true);
  });

  test("measures a schema that doubles forty times", () => {
    const levels = Array.from(
      { length: 40 },
      (_, n) => `const s${n + 1} = { type: "object", properties: { a: s${n}, b: s${n} } };`,
    );
    const { loaded } = inTypeScript(
      `const s0 = { type: "string" };\n${levels.join("\n")}`,
      `[{ name: "a", input_schema: s40 }]`,
    );
    expect(loaded).toBeGreaterThan(2 ** 40);
  });
});

describe("alternatives", () => {
  const [a, b] = [condition(), condition()];
  const pick = (...items) =>
    heaviestTogether(
      items.map(([weight, when]) => ({ weight, when })),
      ({ weight }) => weight,
    ).map(({ weight }) => weight);

  test("a branch weighs what all its tools do", () => {
    expect(pick([1, []], [150, [a.opposite]], [100, [a]], [101, [a, b]])).toEqual([1, 100, 101]);
  });

  test("one value of a subject excludes the others", () => {
    const subject = {};
    const is = (equals) => [condition({ subject, equals })];
    expect(pick([3, is("x")], [5, is("y")], [4, is("x")])).toEqual([3, 4]);
  });

  test("a negated pair excludes the pair", () => {
    expect(pick([2, [a, b]], [3, negate([a, b])])).toEqual([3]);
    expect(pick([4, [a, b]], [3, negate([a, b])])).toEqual([4]);
  });
});

describe("a saved list of tools", () => {
  const served = tools(12).map(({ input_schema, ...rest }) => ({
    ...rest,
    inputSchema: input_schema,
    title: "Unsent",
  }));

  test.each([
    ["a JSON-RPC reply", { jsonrpc: "2.0", id: 1, result: { tools: served } }],
    ["its result", { tools: served }],
    ["a list in MCP's shape", served],
    ["a list in Claude's shape", tools(12)],
  ])("as %s costs what a request does", (_, value) => {
    const { loaded, afterDeferring } = budget(request(tools(12)));
    expect(listed(value, catalog.matchModel("claude-opus-5").spec)).toMatchObject({
      loaded,
      afterDeferring,
      unseen: [],
    });
  });

  test("says that more pages follow", () => {
    expect(listed({ tools: served, nextCursor: "2" }).unseen[0]).toContain("nextCursor");
  });

  test("is told from other JSON", () => {
    for (const value of [{ name: "app" }, [1, 2], [], { tools: [{ name: "hammer" }] }])
      expect(listed(value)).toBeUndefined();
    expect(listed({ result: { tools: [] } }).loaded).toBe(0);
  });
});

describe("as text", () => {
  test("has a bar per tool and both totals", () => {
    const text = renderBudgetText(budget(request([BM25, tool("orders"), tool("rare", { defer_loading: true })])));
    expect(text).toMatch(/^Estimate for Claude Opus 5: ≈ \d+ tokens loaded, ≈ \d+ deferred\n/);
    expect(text).toMatch(/█+ +≈ \d+ {2}orders\n/);
    expect(text).toMatch(/ ░+ +≈ \d+ {2}rare \(deferred\)\n/);
    expect(text).toMatch(/Before deferring: ≈ \d+.*\n {2}After deferring: ≈ \d+/);
  });

  test("keeps a name from driving the terminal", () => {
    const text = renderBudgetText(listed([tool("a\u001b[2J\n::error::b\u202e\u009b")]));
    expect(text).toContain("a\uFFFD[2J\uFFFD::error::b\uFFFD\uFFFD\n");
  });
});
