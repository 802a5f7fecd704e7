import { describe, expect, test } from "vitest";
import {
  afterFix,
  builtin,
  CODE_EXECUTION,
  found,
  LOOKUP,
  MCP_REQUEST,
  MCP_TOOLS,
  request,
  SCRIPTED_LOOKUP,
  tool,
} from "./support";

const choose = (tool_choice, tools = [LOOKUP], fields = {}) => request(tools, { tool_choice, ...fields });
const force = (name) => ({ type: "tool", name });
const SEARCH = builtin("web_search_20260209", "web_search");
const COMPUTER = builtin("computer_toolset_20260801", null);

describe("its form", () => {
  test.each([
    ["auto", { type: "auto" }],
    ["none", { type: "none" }],
    ["required", { type: "any" }],
    ["look_up_order", force("look_up_order")],
    [
      { type: "required", disable_parallel_tool_use: true },
      { type: "any", disable_parallel_tool_use: true },
    ],
    [{ type: "function", function: { name: "look_up_order" } }, force("look_up_order")],
    [{ name: "look_up_order" }, force("look_up_order")],
    [{ type: "tool" }, force("look_up_order")],
    [{ type: "none", disable_parallel_tool_use: true }, { type: "none" }],
  ])("%j becomes %j", (wrong, right) => {
    expect(found(choose(wrong))).toEqual([expect.stringMatching(/^error invalid-tool-choice/)]);
    expect(afterFix(choose(wrong)).tool_choice).toEqual(right);
  });

  test("`required` becomes `auto` on a model that refuses forcing", () => {
    expect(afterFix(choose("required", [LOOKUP], { model: "claude-opus-5-5" })).tool_choice).toEqual({ type: "auto" });
  });

  test("a string is left alone where nothing shows the Messages format", () => {
    expect(found({ model: "claude-opus-5", messages: [], tool_choice: "auto" })).toEqual([]);
  });

  test("`any` needs tools, but a fragment may get them later", () => {
    expect(found(choose({ type: "any" }, []))).toEqual(['error invalid-tool-choice: "any"']);
    expect(afterFix(choose({ type: "any" }, []))).not.toHaveProperty("tool_choice");
    expect(found({ model: "claude-opus-5", max_tokens: 9, tool_choice: { type: "any" } })).toEqual([]);
    expect(found(choose({ type: "auto" }, []))).toEqual([]);
  });

  test.each([undefined, { type: "auto" }])("the parallel flag moves into %j", (choice) => {
    const body = choose(choice, [LOOKUP], { disable_parallel_tool_use: true });
    expect(found(body)).toEqual(['error invalid-tool-choice: "disable_parallel_tool_use"']);
    expect(afterFix(body)).toEqual(choose({ type: "auto", disable_parallel_tool_use: true }));
  });
});

describe("forcing", () => {
  test.each([
    ["claude-opus-5-6", ['error unsupported-tool-choice: "tool"']],
    ["claude-fable-5-1", ['error unsupported-tool-choice: "tool"']],
    ["claude-fable-5", []],
    ["claude-mythos-5", ['warning unsupported-tool-choice: "tool"']],
    ["claude-haiku-5-5", []],
  ])("on %s", (model, expected) => {
    expect(found(choose(force("look_up_order"), [LOOKUP], { model }))).toEqual(expected);
  });

  test("a model that refuses it is the one mistake, and the fix drops the name", () => {
    const body = choose(force("look_up_order"), [LOOKUP], { model: "claude-opus-5-5", max_tokens: 0 });
    expect(found(body)).toEqual(['error unsupported-tool-choice: "tool"']);
    expect(afterFix(body).tool_choice).toEqual({ type: "auto" });
  });

  test.each([
    { model: "claude-haiku-4-5", max_tokens: 2048, thinking: { type: "enabled", budget_tokens: 1024 } },
    { max_tokens: 0 },
  ])("conflicts with %j", (fields) => {
    const body = choose({ type: "any" }, [LOOKUP], fields);
    expect(found(body)).toEqual(['error tool-choice-conflict: "any"']);
    expect(afterFix(body).tool_choice).toEqual({ type: "auto" });
  });

  test("a tool that only code calls, also by default", () => {
    const scripted = choose(force("look_up_order"), [CODE_EXECUTION, SCRIPTED_LOOKUP]);
    expect(afterFix(scripted).tools[1].allowed_callers).toEqual(["code_execution_20260120", "direct"]);
    const web = choose(force("web_search"), [SEARCH]);
    expect(found(web)).toEqual(['error tool-choice-conflict: "web_search"']);
    expect(afterFix(web).tools[0].allowed_callers).toEqual(["direct"]);
  });

  test.each(["computer", "screenshot"])("the toolset's %s", (name) => {
    expect(found(choose(force(name), [COMPUTER]))).toEqual([`error tool-choice-conflict: "${name}"`]);
  });

  test("a custom tool named like a member", () => {
    expect(found(choose(force("screenshot"), [COMPUTER, tool("screenshot")]))).toEqual([]);
  });

  test("an undeclared tool, unless an MCP server may bring it", () => {
    expect(found(choose(force("lookup_order")))).toEqual(['error unknown-tool-reference: "lookup_order"']);
    expect(afterFix(choose(force("lookup_order"))).tool_choice.name).toBe("look_up_order");
    expect(found(choose(force("tickets_list"), [MCP_TOOLS], MCP_REQUEST))).toEqual([]);
  });
});

test("`disable_parallel_tool_use` rules out calls from code", () => {
  const body = choose({ type: "auto", disable_parallel_tool_use: true }, [SEARCH]);
  expect(found(body)).toEqual(['error tool-choice-conflict: "disable_parallel_tool_use"']);
  expect(afterFix(body, "Remove").tool_choice).toEqual({ type: "auto" });
  expect(afterFix(body, "direct").tools[0].allowed_callers).toEqual(["direct"]);
  expect(found(choose({ type: "auto", disable_parallel_tool_use: false }, [SEARCH]))).toEqual([]);
});
