import { expect, test } from "vitest";
import { afterFix, builtin, CODE_EXECUTION, found, request, SCRIPTED_LOOKUP, tool } from "./support";

const CURRENT = "code_execution_20260120";
const OLD = "code_execution_20250825";
const calledBy = (...allowed_callers) => tool("look_up_order", { allowed_callers });
const runner = (type) => builtin(type, "code_execution");
const skills = (...list) => ({ container: { skills: list } });
const XLSX = { type: "anthropic", skill_id: "xlsx" };

test.each([
  ["code_execution", CURRENT],
  ["code_execution_20250522", CURRENT],
  ["Direct", "direct"],
])("the caller %s becomes %s", (wrong, right) => {
  const body = request([CODE_EXECUTION, calledBy(wrong)]);
  expect(found(body)).toEqual([`error invalid-callers: "${wrong}"`]);
  expect(afterFix(body).tools[1]).toEqual(calledBy(right));
});

test("a caller newer than the data is no alarm", () => {
  expect(found(request([CODE_EXECUTION, calledBy("code_execution_20270301")]))).toEqual([
    'information invalid-callers: "code_execution_20270301"',
  ]);
});

test("a toolset takes no code caller", () => {
  const body = request([builtin("computer_toolset_20260801", null, { allowed_callers: [CURRENT] })]);
  expect(found(body)).toEqual([`error invalid-callers: "${CURRENT}"`]);
  expect(afterFix(body).tools).toEqual([{ type: "computer_toolset_20260801" }]);
});

test("the 2025 caller moves with its tool, in one finding", () => {
  const body = request([runner(OLD), calledBy(OLD), tool("refund", { allowed_callers: [OLD] })]);
  expect(found(body)).toEqual([`warning invalid-callers: "${OLD}"`]);
  expect(JSON.stringify(afterFix(body))).toBe(JSON.stringify(body).replaceAll(OLD, CURRENT));
});

test("`strict` does not go with a code caller", () => {
  const input_schema = { type: "object", properties: {}, additionalProperties: false };
  const body = request([CODE_EXECUTION, { ...SCRIPTED_LOOKUP, input_schema, strict: true }]);
  expect(found(body)).toEqual(['warning invalid-callers: "strict"']);
  expect(afterFix(body, "Remove").tools[1]).not.toHaveProperty("strict");
  expect(afterFix(body, "direct").tools[1].allowed_callers).toEqual(["direct"]);
});

test("a code caller needs code execution, which a filtering web tool brings", () => {
  const body = request([SCRIPTED_LOOKUP, tool("refund", { allowed_callers: [CURRENT] })]);
  expect(found(body)).toEqual([`warning missing-code-execution: "${CURRENT}"`]);
  expect(afterFix(body).tools.at(-1)).toEqual(CODE_EXECUTION);
  expect(found(request([SCRIPTED_LOOKUP, builtin("web_search_20260209", "web_search")]))).toEqual([]);
  expect(found(request([SCRIPTED_LOOKUP, runner("code_execution_20260521")]))).toEqual([]);
});

test.each([
  [OLD, CURRENT],
  [CURRENT, OLD],
])("the tool %s and the caller %s are brought into line", (type, caller) => {
  const body = request([runner(type), calledBy(caller)]);
  expect(found(body)).toEqual([`error missing-code-execution: "${caller}"`]);
  expect(afterFix(body).tools).toEqual([CODE_EXECUTION, SCRIPTED_LOOKUP]);
});

test.each([
  [{ model: "claude-haiku-4-5" }, "warning degraded-on-model"],
  [
    { model: "global.anthropic.claude-sonnet-4-6", anthropic_version: "bedrock-2023-05-31", betas: undefined },
    "error unsupported-platform",
  ],
])("without programmatic calls there is one finding: %j", (fields, onRunner) => {
  expect(found(request([SCRIPTED_LOOKUP], fields))).toEqual(['error unsupported-callers: "allowed_callers"']);
  expect(afterFix(request([SCRIPTED_LOOKUP], fields)).tools).toEqual([calledBy("direct")]);
  expect(found(request([CODE_EXECUTION, SCRIPTED_LOOKUP], fields))).toEqual([`${onRunner}: "${CURRENT}"`]);
});

test.each([
  ["Counts the orders of a day, and returns a plain number.", []],
  ["Gives the total of an order as a plain number.", []],
  ["Finds an order by id.", ['hint undescribed-result: "description"']],
  ["Finds an order by id. Returns its status as text.", []],
  ["注文を検索し、状態を返します。", []],
])("the description %s", (description, expected) => {
  const tools = ["find", "track"].map((name) =>
    tool(name, { description: `${name}: ${description}`, allowed_callers: [CURRENT] }),
  );
  expect(found(request([CODE_EXECUTION, ...tools]))).toEqual(expected);
});

test("skills need code execution", () => {
  const body = request(undefined, skills(XLSX));
  expect(found(body)).toEqual([expect.stringMatching(/^error missing-code-execution/)]);
  expect(afterFix(body).tools).toEqual([runner("code_execution_20260521")]);
});

test("skills have a shape and a limit", () => {
  const withSkills = (...list) => request([CODE_EXECUTION], skills(...list));
  expect(found(withSkills("xlsx"))).toEqual(['error invalid-skills: "xlsx"']);
  expect(found(withSkills({ type: "custom" }))).toEqual(['error invalid-skills: {"type":"custom"}']);
  expect(afterFix(withSkills({ skill_id: "xlsx" }), "anthropic").container.skills).toEqual([XLSX]);
  expect(found(withSkills(...Array(20).fill(XLSX)))).toEqual([]);
  expect(found(withSkills(...Array(21).fill(XLSX)))).toEqual([expect.stringMatching(/^error invalid-skills/)]);
});
