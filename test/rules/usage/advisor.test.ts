import { expect, test } from "vitest";
import { afterFix, builtin, found, MARKER, request } from "./support";

const BETAS = ["advisor-tool-2026-03-01"];
const advisor = (model, fields = {}) => builtin("advisor_20260301", "advisor", { model, ...fields });
const advised = (model, ...tools) => request(tools, { model, betas: BETAS });

test.each([
  ["claude-opus-5", "claude-opus-4-8", true],
  ["claude-sonnet-4-6", "claude-haiku-4-5", true],
  ["claude-haiku-4-5", "claude-sonnet-4-6", false],
  ["claude-sonnet-5-6", "claude-opus-4-8", true],
  ["claude-opus-5", "claude-opus-5-6", false],
])("%s advised by %s: refused is %s", (executor, model, isRefused) => {
  expect(found(advised(executor, advisor(model)))).toEqual(isRefused ? [`error invalid-advisor: "${model}"`] : []);
});

test("the fix picks an advisor that the model takes", () => {
  expect(afterFix(advised("claude-fable-5-2", advisor("claude-opus-5"))).tools[0].model).toBe("claude-fable-5-2");
});

test("`max_tokens` has a minimum", () => {
  const body = advised("claude-opus-5", advisor("claude-opus-5", { max_tokens: 1023 }));
  expect(found(body)).toEqual(["warning invalid-advisor: 1023"]);
  expect(afterFix(body).tools[0].max_tokens).toBe(1024);
});

test("beside the wait tool it needs async tools", () => {
  const body = advised("claude-sonnet-5", advisor("claude-opus-4-7"), builtin("wait_20261101", "wait"));
  expect(found(body)).toEqual(['error invalid-advisor: "claude-opus-4-7"']);
  expect(found(afterFix(body))).toEqual([]);
});

test.each([
  [{ type: "clear_tool_uses_20250919" }, {}, true],
  [{ type: "clear_thinking_20251015", keep: { type: "thinking_turns", value: 2 } }, { caching: MARKER }, true],
  [{ type: "clear_thinking_20251015", keep: { type: "all" } }, { caching: MARKER }, false],
  [{ type: "clear_thinking_20251015" }, {}, false],
])("the edit %j with %j", (edit, fields, isNoted) => {
  const body = request([advisor("claude-opus-5", fields)], {
    betas: [...BETAS, "context-management-2025-06-27"],
    context_management: { edits: [edit] },
  });
  expect(found(body)).toEqual(isNoted ? [`information degraded-advisor: "${edit.type}"`] : []);
});
