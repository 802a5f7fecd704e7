import { describe, expect, test } from "vitest";
import { alarms, findings, fixed, fixesOf } from "../../support/check";
import { afterFix, builtin, define, found, INLINE, request, tool, turn } from "../usage/support";

const on = (model, fields = {}, tools = []) =>
  request(tools, { model: `claude-${model}`, max_tokens: 4096, ...fields });
const rulesOf = (body) => found(body).map((finding) => finding.replace(/:.*/s, ""));
const effort = (level) => ({ output_config: { effort: level } });
const thinking = (type, rest = {}) => ({ thinking: { type, ...rest } });
const BUDGET = thinking("enabled", { budget_tokens: 2048 });
const QUESTION = turn("user", { type: "text", text: "Hi" });
const PREFILL = { messages: [QUESTION, { role: "assistant", content: "{" }] };
const format = (schema) => ({ output_config: { format: { type: "json_schema", schema } } });
const fallbacks = (model) => ({ fallbacks: [{ model: `claude-${model}` }] });
const python = (args, client = "Anthropic") =>
  `import anthropic\ndef ask(history, heat, choice):\n    return anthropic.${client}().beta.messages.create(max_tokens=100, ${args})\n`;

test.each([
  ["opus-5-6", BUDGET, "error invalid-thinking"],
  ["haiku-4-5", thinking("adaptive"), "error invalid-thinking"],
  ["sonnet-5-6", thinking("disabled"), "error invalid-thinking"],
  ["opus-5", { ...thinking("disabled"), ...effort("max") }, "error invalid-thinking"],
  ["sonnet-5-6", thinking("between_tools"), "error invalid-thinking"],
  ["sonnet-5-5", { ...thinking("between_tools"), ...effort("xhigh") }, "error invalid-thinking"],
  ["sonnet-5-5", thinking("between_tools", { display: "omitted" }), "error invalid-thinking"],
  ["sonnet-4-6", { ...BUDGET, max_tokens: 2048 }, "error invalid-thinking"],
  ["sonnet-4-6", thinking("enabled", { budget_tokens: 500 }), "error invalid-thinking"],
  ["opus-4-7", { temperature: 0, top_k: 5 }, "error unsupported-sampling"],
  ["sonnet-4-6", { ...BUDGET, temperature: 0.5 }, "error unsupported-sampling"],
  ["sonnet-4-6", { temperature: 0.5, top_p: 0.9 }, "error unsupported-sampling"],
  ["sonnet-4-6", PREFILL, "error unsupported-prefill"],
  ["haiku-4-5", { ...PREFILL, ...BUDGET }, "warning unsupported-prefill"],
  ["haiku-4-5", effort("xhigh"), "error unsupported-feature"],
  ["sonnet-4-6", effort("xhigh"), "error unsupported-feature"],
  ["opus-4-8", { speed: "fast" }, "error unsupported-feature"],
  ["sonnet-5-6", { speed: "fast" }, "warning unsupported-feature"],
  ["haiku-5-5", fallbacks("opus-5"), "error unsupported-feature"],
  ["sonnet-5", { messages: [QUESTION, { role: "system", content: "Be brief." }] }, "warning unsupported-feature"],
  ["opus-5-6", { betas: ["output-300k-2026-03-24"] }, "warning unsupported-feature"],
  ["sonnet-5-6", fallbacks("opus-5"), "error invalid-fallback"],
  ["opus-5", { betas: ["context_management_20250627"] }, "error unknown-beta"],
  ["sonnet-4-6", { output_format: { type: "json_schema", schema: {} } }, "warning unsupported-feature"],
  ["opus-5", format({ type: "object", properties: {} }), "error strict-open-object"],
  ["opus-5", format({ type: "array", items: { type: "integer", minimum: 0 } }), "error strict-unsupported-keyword"],
])("%s refuses %j", (model, fields, expected) => {
  expect(rulesOf(on(model, fields))).toEqual([expected]);
});

test.each([
  ["sonnet-4-6", { ...BUDGET, temperature: 1, top_k: null }],
  ["sonnet-4-6", { ...BUDGET, max_tokens: 1024, betas: ["interleaved-thinking-2025-05-14"] }],
  ["opus-5", { ...thinking("disabled"), ...effort("high") }],
  ["opus-4-8", { ...thinking("disabled"), ...effort("max") }],
  ["sonnet-5-5", thinking("between_tools")],
  ["opus-5-6", { temperature: 1 }],
  ["haiku-4-5", { ...PREFILL, temperature: 0 }],
  ["opus-5", { messages: [QUESTION, turn("assistant", { type: "text", text: "Hm" }, { type: "thinking" })] }],
  ["haiku-4-5", { output_format: { type: "json_schema", schema: {} } }],
  ["opus-5-5", { speed: "fast" }],
  ["opus-5-6", fallbacks("opus-5-5")],
  ["opus-5", { betas: ["context-management-2027-01-01", "something-private-2026-01-01"] }],
  ["opus-9", { ...PREFILL, ...thinking("disabled") }],
])("%s raises nothing with %j", (model, fields) => {
  expect(rulesOf(on(model, fields))).toEqual([]);
});

test("tools bring limits of their own", () => {
  const wait = (fields) => builtin("wait_20261101", "wait", fields);
  expect(rulesOf(on("opus-5", fallbacks("opus-4-7"), [tool("a"), wait()]))).toEqual(["error invalid-fallback"]);
  expect(rulesOf(on("opus-5", {}, [tool("a"), wait({ max_wait_seconds: 0 })]))).toEqual(["error invalid-field-value"]);
  const served = (model) =>
    on(
      model,
      { betas: ["mcp-client-2025-11-20"], mcp_servers: [{ type: "url", url: "https://a.test", name: "my shop" }] },
      [{ type: "mcp_toolset", mcp_server_name: "my shop" }],
    );
  expect([rulesOf(served("opus-5-6")), rulesOf(served("opus-5-5"))]).toEqual([["warning unsupported-feature"], []]);
});

test("the fixes give requests that the model takes", () => {
  expect(afterFix(on("opus-5-6", BUDGET)).thinking).toEqual({ type: "adaptive" });
  expect(afterFix(on("opus-5-6", thinking("disabled")))).toEqual(on("opus-5-6"));
  expect(afterFix(on("opus-5-6", { temperature: 0, top_p: 1 }))).toEqual(on("opus-5-6"));
});

describe("in code", () => {
  test("sampling and manual thinking are a finding each", () => {
    const code = python(
      'model="claude-opus-5-6", temperature=0.2, thinking={"type": "enabled", "budget_tokens": 2048}',
    );
    expect(alarms("py", code)).toEqual([
      "error unsupported-sampling: temperature",
      'error invalid-thinking: "enabled"',
    ]);
  });

  test("a temperature that is out of sight is information", () => {
    expect(findings("py", python('model="claude-opus-5", temperature=heat'))).toEqual([
      "information unsupported-sampling: temperature",
    ]);
  });

  test.each([
    ['[*history, {"role": "assistant", "content": "{"}]', 1],
    ['history + [{"role": "assistant", "content": f"<{choice}>"}]', 1],
    ['[{"role": "assistant", "content": "Hello"}, *history]', 0],
    ['[*history, {"role": "assistant", "content": choice.content}]', 0],
  ])("a prefill in %s", (messages, count) => {
    expect(alarms("py", python(`model="claude-opus-5", messages=${messages}`))).toHaveLength(count);
  });

  test("a saved transcript is no prefill", () => {
    expect(alarms("json", JSON.stringify({ model: "claude-opus-5", system: "Be brief.", ...PREFILL }))).toEqual([]);
  });

  test("a definition inside the conversation on Vertex is the platform's lack, and no beta is offered", () => {
    const messages = JSON.stringify([QUESTION, turn("system", define(tool("b")))]);
    const code = python(`model="claude-opus-5", messages=${messages}`, "AnthropicVertex");
    expect(alarms("py", code)).toEqual(['error unsupported-platform: "tool_definition"']);
    expect(fixesOf("py", code)).toEqual([]);
    expect(alarms("py", python(`model="claude-opus-5", betas=["${INLINE}"], messages=${messages}`))).toEqual([]);
  });

  test("a slip in a needed beta is one finding, and its fix replaces the slip", () => {
    const code = python(
      'model="claude-opus-5", betas=["advisor-tol-2026-03-01"], tools=[{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}]',
    );
    expect(alarms("py", code)).toEqual(['error missing-beta: "advisor_20260301"']);
    expect(fixed("py", code)).toBe(code.replace("-tol-", "-tool-"));
  });
});

describe("a thread", () => {
  const CONTINUED = 'model="claude-opus-5", thread={"type": "continue", "previous_message_id": choice}';
  const CREATED = 'model="claude-opus-5", thread={"type": "create"}';

  test.each([
    [`${CONTINUED}, system=None`, "system"],
    [`${CREATED}, compaction={"type": "summarize"}`, "compaction"],
    ['model="claude-opus-5", thread={"type": "continue"}', '{"type": "continue"}'],
  ])("is refused with %s", (args, at) => {
    expect(alarms("py", python(args))).toContain(`error invalid-thread: ${at}`);
  });

  test.each([CONTINUED, `${CONTINUED}, system=heat`, `${CREATED}, system="Be brief.", compaction=None`])(
    "is taken with %s",
    (args) => {
      expect(alarms("py", python(args)).filter((one) => one.includes("invalid-thread"))).toEqual([]);
    },
  );

  test("cannot be counted", () => {
    expect(alarms("py", python(CREATED).replace("create(", "count_tokens("))).toContain("error invalid-thread: thread");
  });
});

test("the SDKs move `output_format` themselves", () => {
  expect(alarms("py", python('model="claude-opus-5", output_format={"type": "json_schema"}'))).toEqual([]);
});

describe("the API version", () => {
  const SAMPLED = python('model="claude-sonnet-4-6", temperature=0.2');

  test.each([
    ["anthropic==2.1.0", ["warning unsupported-sampling: temperature"]],
    ["anthropic==0.75.0", []],
    ["anthropic", []],
  ])("with %s", (requirement, expected) => {
    expect(alarms("py", SAMPLED, { files: { "requirements.txt": requirement } })).toEqual(expected);
  });

  test("a client's header outranks its release", () => {
    const code = SAMPLED.replace("Anthropic()", 'Anthropic(default_headers={"anthropic-version": "2023-06-01"})');
    expect(alarms("py", code, { files: { "requirements.txt": "anthropic==2.1.0" } })).toEqual([]);
  });

  test.each([
    ["2026-10-21", ["error unsupported-sampling"]],
    ["2023-06-01", []],
  ])("a header of %s", (version, expected) => {
    const { betas: _, ...body } = on("sonnet-4-6", { temperature: 1 });
    expect(
      rulesOf({ url: "https://api.anthropic.com/v1/messages", headers: { "Anthropic-Version": version }, body }),
    ).toEqual(expected);
  });

  test("Bedrock's earlier models lack the current one", () => {
    const code = python('model="global.anthropic.claude-sonnet-4-6"', "AnthropicBedrock");
    expect(alarms("py", code, { files: { "requirements.txt": "anthropic==2.1.0" } })).toEqual([
      expect.stringContaining("unsupported-feature: model"),
    ]);
    expect(alarms("py", code)).toEqual([]);
  });
});

describe("model ids", () => {
  test.each([
    ["claude-opus-5.6", "claude-opus-5-6"],
    ["claude-sonet-4-6", "claude-sonnet-4-6"],
    ["claude-4-6-sonnet", "claude-sonnet-4-6"],
    ["claude-opus-4-6-20260205", "claude-opus-4-6"],
    ["claude-haiku-4-5-latest", "claude-haiku-4-5-20251001"],
  ])("%s is mended to %s", (id, meant) => {
    expect(findings("py", python(`model="${id}"`))).toEqual([`warning unknown-model: "${id}"`]);
    expect(fixed("py", python(`model="${id}"`))).toBe(python(`model="${meant}"`));
  });

  test.each([
    ["claude-opus-6", "Anthropic"],
    ["claude-haiku-5-6", "Anthropic"],
    ["claude-opus-5-6-20280101", "Anthropic"],
    ["claude-opus-5-5-fast", "Anthropic"],
    ["claude-opus-5.6", "AnthropicFoundry"],
  ])("%s may exist for %s", (id, client) => {
    expect(alarms("py", python(`model="${id}"`, client))).toEqual([]);
  });

  test("a gateway may spell an id with a dot", () => {
    expect(
      alarms(
        "py",
        python('model="claude-opus-5.6"').replace("Anthropic()", 'Anthropic(base_url="https://gateway.test")'),
      ),
    ).toEqual([]);
  });

  test("each row of a table that is retired or no real id is a warning", () => {
    const table =
      '{"a": "claude-opus-4-5-20250514", "b": "claude-sonnet-4-20250514", "c": "claude-haiku-4-20250414", "d": "claude-opus-5"}';
    expect(alarms("py", python(`model=${table}.get(choice, choice)`))).toEqual([
      'warning unknown-model: "claude-opus-4-5-20250514"',
      'warning retired-model: "claude-sonnet-4-20250514"',
      'warning unknown-model: "claude-haiku-4-20250414"',
    ]);
  });
});
