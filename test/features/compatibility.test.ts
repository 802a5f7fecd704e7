import { expect, test } from "vitest";
import { compatibilityOf, summaryOf } from "../../server/src/features/compatibility";
import { judgeModels } from "../../server/src/requests/verdicts";
import { request, tool } from "../rules/advice/requests";
import { analyse, json } from "../support/check";

function table(body, { extension = "json", rules = undefined } = {}) {
  const { analysis } = analyse(extension, typeof body === "string" ? body : json(body));
  const result = compatibilityOf(analysis, analysis.requests, rules);
  return { ...result, on: (id) => result.models.find(({ model }) => model.id.startsWith(`claude-${id}`)) };
}

const WEB = { type: "web_search_20260209", name: "web_search" };

test("plain tools run on every current model, and only those are listed", () => {
  const result = table(request([tool("orders"), tool("refunds", { strict: true })]));
  expect(result.models.filter(({ status }) => status !== "runs")).toEqual([]);
  expect(["mythos-5", "opus-4-5", "sonnet-4-5"].map(result.on)).toEqual([undefined, undefined, undefined]);
  expect(result.models.filter(({ isOwn }) => isOwn).map(({ model }) => model.id)).toEqual(["claude-opus-5"]);
});

test("a model that refuses a tool comes with the reason", () => {
  const { on } = table(request([WEB]));
  expect(on("haiku-4-5")).toMatchObject({ status: "refuses", reasons: [expect.stringContaining("allowed_callers")] });
  expect(on("haiku-4-5").reasons[0]).not.toContain("declared");
  expect(on("sonnet-4-6").status).toBe("runs");
});

test("a model that runs a tool with less says so", () => {
  const { on } = table(request([{ type: "code_execution_20260120", name: "code_execution" }]));
  expect(on("haiku-4-5")).toMatchObject({ status: "runs", reasons: [expect.stringContaining("works with less")] });
  expect(on("opus-5-6")).toMatchObject({ status: "unknown", reasons: [expect.stringContaining("No source says")] });
});

test("a forced tool choice is refused or taken", () => {
  const { on } = table(request([tool("orders")], { tool_choice: { type: "any" } }));
  expect(["opus-5-5", "sonnet-4-6"].map((id) => on(id).status)).toEqual(["refuses", "runs"]);
  expect(
    table(request([tool("a")], { tool_choice: { type: "any" } })).models.find(
      ({ model }) => model.id === "claude-fable-5",
    ).status,
  ).toBe("runs");
});

test("an advisor that no source pairs is unknown on every model", () => {
  const advisor = { type: "advisor_20260301", name: "advisor", model: "claude-mythos-preview" };
  const { models } = table(request([advisor], { betas: ["advisor-tool-2026-03-01"] }));
  expect(new Set(models.map(({ status }) => status))).toEqual(new Set(["unknown"]));
});

test("an advisor runs beside the models that it may advise", () => {
  const advisor = { type: "advisor_20260301", name: "advisor", model: "claude-opus-4-8" };
  const { on } = table(request([advisor], { betas: ["advisor-tool-2026-03-01"] }));
  expect(["sonnet-4-6", "opus-5-5"].map((id) => on(id).status)).toEqual(["runs", "refuses"]);
});

test("a type that is newer than the catalog is unknown on every model", () => {
  expect(summaryOf(table(request([{ ...WEB, type: "web_search_20280101" }])))).toBe(
    "Support unknown for current models",
  );
});

test("an error of the request is held against no model", () => {
  const result = table(request([{ ...WEB, name: "search" }]));
  expect(result.on("sonnet-4-6").status).toBe("runs");
  expect(result.errors).toHaveLength(1);
  expect(summaryOf(result)).toMatch(/^Runs on \d+ of \d+ current models once fixed$/);
});

test("a new rule counts, and is repeated only if it asks for the model", () => {
  const runs = { asks: 0, ignores: 0 };
  const rule = (id, check) => ({ id, severity: "error", scope: "request", check });
  const rules = [
    rule("ignores", () => runs.ignores++),
    rule("asks", ({ request, report }) => {
      runs.asks++;
      if (judgeModels(request, [], (model) => (model.family === "haiku" ? "error" : undefined)))
        report({ at: request.at, message: "No haiku.", url: "" });
    }),
  ];
  const { on, models } = table(request([tool("orders")]), { rules });
  expect([on("haiku-5-5").reasons, on("opus-4-6").status]).toEqual([["No haiku."], "runs"]);
  expect(runs).toEqual({ asks: models.length + 1, ignores: 1 });
});

test("tools that the code picks by the model make no model refuse", () => {
  const result = table(
    `import Anthropic from "@anthropic-ai/sdk";
export function ask(model: string) {
  const tools = model.includes("haiku") ? [] : [${json(WEB)}];
  return new Anthropic().messages.create({ model, max_tokens: 1, messages: [], tools });
}`,
    { extension: "ts" },
  );
  expect([result.on("haiku-4-5").status, result.on("sonnet-4-6").status]).toEqual(["unknown", "runs"]);
  expect(summaryOf(result)).toContain("tools vary by model");
});
