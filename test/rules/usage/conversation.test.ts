import { describe, expect, test } from "vitest";
import {
  afterFix,
  builtin,
  CODE_EXECUTION,
  DEFERRED_LOOKUP,
  define,
  found,
  INLINE,
  LOOKUP,
  MARKER,
  offer,
  QUESTION,
  request,
  TOOL_SEARCH,
  tool,
  turn,
} from "./support";

const WAIT = builtin("wait_20261101", "wait");
const ANSWER = { role: "assistant", content: "One moment." };
const chat = (...messages) => request([LOOKUP], { betas: [INLINE], messages });
const changing = (...blocks) => chat(QUESTION, turn("system", ...blocks));

describe("tool changes", () => {
  const change = turn("system", offer("look_up_order"));

  test("need one beta, however many there are", () => {
    const byReference = { ...changing(offer("look_up_order"), offer("look_up_order")), betas: [] };
    expect(found(byReference)).toEqual(['error missing-beta: "tool_addition"']);
    expect(afterFix(byReference).betas).toEqual(["mid-conversation-tool-changes-2026-07-01"]);
    const byValue = { ...changing(offer("look_up_order"), define(tool("refund"))), betas: [] };
    expect(found(byValue)).toEqual(['error missing-beta: "tool_definition"']);
    expect(afterFix(byValue).betas).toEqual([INLINE]);
  });

  test.each([
    ["in a user turn", [turn("user", offer("look_up_order"))]],
    ["first", [change]],
    ["after an answer", [QUESTION, ANSWER, change]],
    ["before a user turn", [QUESTION, change, QUESTION]],
  ])("cannot stand %s", (_, messages) => {
    expect(found(chat(...messages))).toEqual(['error invalid-tool-change: "tool_addition"']);
  });

  test("may stand before an answer, and after a server tool's result", () => {
    expect(found(chat(QUESTION, change, ANSWER, QUESTION))).toEqual([]);
    expect(found(chat(QUESTION, turn("assistant", { type: "web_search_tool_result" }), change))).toEqual([]);
  });

  test("refer to what is defined by then", () => {
    expect(found(changing(offer("refund")))).toEqual(['error unknown-tool-reference: "refund"']);
    expect(found(changing(offer("refund"), define(tool("refund"))))).toEqual(['error invalid-tool-change: "refund"']);
    expect(found(changing(define(tool("refund")), offer("refund")))).toEqual([]);
    const server = { type: "tool_removal", tool: { type: "mcp_toolset_reference", server_name: "wiki" } };
    expect(found(changing(server))).toEqual(['error invalid-tool-change: "wiki"']);
  });

  test("a compacted range may have defined the tool", () => {
    const summary = turn("assistant", { type: "compaction", tool_changes: [define(tool("refund"))] });
    expect(found(chat(summary, QUESTION, turn("system", offer("refund"))))).toEqual([]);
  });

  test("a definition has limits", () => {
    expect(found(changing(define(builtin("computer_toolset_20260801", null))))).toEqual([
      'warning invalid-tool-change: "computer_toolset_20260801"',
    ]);
    expect(found(changing(define(tool("bash")), define(builtin("bash_20250124", "bash"))))).toEqual([
      'error invalid-tool-change: "bash"',
    ]);
    expect(found(changing(define(LOOKUP)))).toEqual([]);
    const marked = tool("refund", { cache_control: MARKER });
    expect(afterFix(changing(define(marked, { cache_control: MARKER })))).toEqual(changing(define(marked)));
  });
});

test("a `tool_reference` in a result names a declared tool", () => {
  const result = (tool_name) =>
    request([TOOL_SEARCH, DEFERRED_LOOKUP], {
      messages: [
        turn("assistant", { type: "tool_use", id: "a", name: "look_up_order", input: {} }),
        turn("user", { type: "tool_result", tool_use_id: "a", content: [{ type: "tool_reference", tool_name }] }),
      ],
    });
  expect(found(result("refund"))).toEqual(['error unknown-tool-reference: "refund"']);
  expect(found(result("look_up_order"))).toEqual([]);
});

describe("async results", () => {
  const running = (tools, result = {}, call = {}) =>
    request(tools, {
      messages: [
        QUESTION,
        turn("assistant", { type: "tool_use", id: "a", name: "look_up_order", input: {}, ...call }),
        turn("user", { type: "tool_result", tool_use_id: "a", status: "running", ...result }),
      ],
    });

  test("`running` needs the wait tool", () => {
    expect(found(running([LOOKUP]))).toEqual(['error invalid-async-result: "running"']);
    expect(afterFix(running([LOOKUP])).tools).toEqual([LOOKUP, WAIT]);
    expect(found(running([LOOKUP], { status: "completed" }))).toEqual([]);
  });

  test.each([{ name: "bash" }, { caller: { type: "code_execution_20260120" } }])(
    "the call %j cannot stay open",
    (call) => {
      const tools = [LOOKUP, WAIT, builtin("bash_20250124", "bash")];
      expect(found({ ...running(tools, {}, call), container: "container_01" })).toEqual([
        'error invalid-async-result: "running"',
      ]);
    },
  );

  test("`status` excludes `is_error`", () => {
    expect(afterFix(running([LOOKUP, WAIT], { is_error: false }))).toEqual(running([LOOKUP, WAIT]));
  });
});

describe("context edits", () => {
  const THINKING = { type: "clear_thinking_20251015" };
  const USES = { type: "clear_tool_uses_20250919" };
  const BETAS = ["context-management-2025-06-27"];
  const editing = (...edits) => request([LOOKUP], { betas: BETAS, context_management: { edits } });

  test("clearing thinking comes first", () => {
    expect(found(editing(USES, THINKING))).toEqual(['warning invalid-context-edit: "clear_thinking_20251015"']);
    expect(afterFix(editing(USES, THINKING))).toEqual(editing(THINKING, USES));
  });

  test("only a near miss among the excluded tools gets a hint", () => {
    const body = editing({ ...USES, exclude_tools: ["web_search", "lookup_order"] });
    expect(found(body)).toEqual(['hint unknown-tool-reference: "lookup_order"']);
  });

  test("compaction needs its beta and stands alone", () => {
    const compaction = { type: "summarize" };
    expect(afterFix(request([LOOKUP], { compaction })).betas).toEqual(["compact-2026-09-04"]);
    const both = { ...editing(USES), compaction, betas: [...BETAS, "compact-2026-09-04"] };
    expect(found(both)).toEqual(['error invalid-context-edit: "compaction"']);
    expect(afterFix(both)).not.toHaveProperty("context_management");
  });
});

test("a continued thread takes no tools", () => {
  const body = request([LOOKUP], { thread: { type: "continue", previous_message_id: "msg_01" } });
  expect(found(body)).toEqual(['error tools-on-continued-thread: "tools"']);
  expect(afterFix(body)).not.toHaveProperty("tools");
});

test("endpoints refuse some tools", () => {
  const params = request([LOOKUP, WAIT]);
  expect(found({ requests: [{ custom_id: "a", params }] })).toEqual(['error unsupported-endpoint: "wait_20261101"']);
  const body = request([CODE_EXECUTION, builtin("web_search_20260209", "web_search")], { betas: undefined });
  expect(found({ url: "https://api.anthropic.com/v1/messages/count_tokens", headers: {}, body })).toEqual([
    'warning unsupported-endpoint: "code_execution_20260120"',
  ]);
});
