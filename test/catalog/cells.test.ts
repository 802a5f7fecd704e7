import { describe, expect, test } from "vitest";
import { builtinCatalog as catalog, type Feature } from "../../server/src/catalog";
// Kept apart from the catalog, without its groups and ranges: the Claude API's answer for each tool and model.
import expected from "./expected-cells.json";
import { model, TODAY, tool } from "./support";

test("the expected cells cover every tool type", () => {
  expect(Object.keys(expected).sort()).toEqual(catalog.tools.map(({ type }) => type).sort());
});

test.each(Object.entries(expected))("%s has the expected cells", (type, cells) => {
  const spec = tool(type);
  const withStatus = (status: string) =>
    new Set(
      catalog.models.filter((m) => catalog.modelSupport(spec, m, "claude_api").status === status).map((m) => m.id),
    );
  expect(withStatus("no")).toEqual(new Set(cells.fails));
  expect(withStatus("unlisted")).toEqual(new Set(cells.unlisted));
  expect(withStatus("degraded")).toEqual(new Set([...cells.failsUnlessDirect, ...cells.degraded]));
  expect(withStatus("yes")).toEqual(new Set(cells.works));
  expect(new Set(spec.betas.anyOf)).toEqual(new Set(spec.betas.certain ? cells.betas : cells.disputedBetas));
});

test.each([
  ["claude_api", "no"],
  ["bedrock_runtime", "yes"],
  ["claude_platform_on_aws", "unlisted"],
])("a cell can depend on the platform: %s", (platform, status) => {
  expect(catalog.modelSupport(tool("computer_20251124"), model("claude-opus-5-5"), platform).status).toBe(status);
});

test.each([
  ["web_search_20250305", "google_cloud_google_managed", "yes"],
  ["web_search_20260318", "google_cloud_google_managed", "no"],
  ["wait_20261101", "bedrock_mantle", "yes"],
  ["tool_search_tool_bm25", "bedrock_runtime", "yes"],
  ["mcp_toolset", "foundry_hosted_on_azure", "unknown"],
])("%s on %s is %s", (type, platform, status) => {
  expect(catalog.platformSupport(tool(type), platform).status).toBe(status);
});

test.each<[Feature, string, string]>([
  ["programmatic_calls", "claude-haiku-4-5", "no"],
  ["forced_tool_choice", "claude-opus-5-6", "no"],
  ["forced_tool_choice", "claude-sonnet-5-6", "no"],
  ["forced_tool_choice", "claude-fable-5", "yes"],
  ["forced_tool_choice", "claude-haiku-5-5", "yes"],
  ["nonstandard_strict_keywords", "claude-sonnet-5-6", "no"],
  ["manual_thinking", "claude-opus-4-7", "no"],
  ["manual_thinking", "claude-opus-4-6", "yes"],
  ["async_tools", "claude-sonnet-4-6", "no"],
])("%s on %s is %s", (feature, id, status) => {
  expect(catalog.featureOnModel(feature, model(id)).status).toBe(status);
});

test.each([
  ["claude-haiku-4-5", "claude-sonnet-4-6", "yes"],
  ["claude-opus-4-6", "claude-sonnet-4-6", "no"],
  ["claude-sonnet-5-5", "claude-opus-4-8", "no"],
  ["claude-sonnet-4-6", "claude-haiku-4-5", "no"],
  ["claude-haiku-4-5", "claude-opus-5-6", "yes"],
  ["claude-opus-5-6", "claude-fable-5-2", "yes"],
  ["claude-opus-5-6", "claude-sonnet-5-6", "no"],
  ["claude-sonnet-5-6", "claude-opus-4-8", "no"],
  ["claude-opus-4-5", "claude-opus-5-6", "unknown"],
])("%s advised by %s is %s", (executor, advisor, status) => {
  expect(catalog.advisorPair(model(executor), model(advisor)).status).toBe(status);
});

test.each([
  ["claude-opus-4-5", "claude_api", TODAY, "retiring"],
  ["claude-opus-4-5", "foundry_hosted_on_azure", "2027-01-22", "retired"],
  ["claude-opus-4-1", "google_cloud_anthropic_managed", TODAY, "retired"],
  ["claude-opus-4-1", "bedrock_runtime", TODAY, "active"],
  ["claude-opus-4-0", "bedrock_mantle", TODAY, "retired"],
  ["claude-opus-4-0", "google_cloud_google_managed", TODAY, "active"],
  ["claude-sonnet-4-5", "bedrock_runtime", TODAY, "unknown"],
  ["claude-mythos-preview", "claude_api", TODAY, "retired"],
  ["claude-haiku-4-5", "claude_api", TODAY, "active"],
])("%s on %s at %s is %s", (id, platform, today, state) => {
  expect(catalog.lifecycle(model(id), platform, today).state).toBe(state);
});

test.each([
  ["mcp-client-2027-02-01", "mcp-client-2025-11-20", true],
  ["mcp-client-2026-11-21", "mcp-client-2026-09-15", true],
  ["mcp-client-2025-11-20", "mcp-client-2026-09-15", false],
  ["mcp-client-2025-11-20", "mcp-client-2025-04-04", false],
  ["mcp-client-2025-04-04", "mcp-client-2025-04-04", true],
  ["mcp-tunnels-2026-06-22", "mcp-client-2025-11-20", false],
  ["computer-use-2025-11-24", "computer-use-2025-01-24", false],
])("sending %s covers %s: %s", (sent, needed, covers) => {
  expect(catalog.betaCovers(sent, needed)).toBe(covers);
});

describe("token figures", () => {
  test("the system prompt depends on the model and the choice", () => {
    expect(catalog.toolPromptTokens(model("claude-opus-4-7"), false)).toBe(675);
    expect(catalog.toolPromptTokens(model("claude-opus-4-7"), true)).toBe(804);
    expect(catalog.toolPromptTokens(model("claude-opus-5-5"), true)).toBeUndefined();
  });

  test.each([
    ["bash_20250124", "claude-opus-5", { tokens: 325, documented: true }],
    ["bash_20250124", "claude-sonnet-4-6", { tokens: 244, documented: true }],
    ["bash_20250124", "claude-opus-5-6", { tokens: 342, documented: false }],
    ["tool_search_tool_regex", "claude-sonnet-4-6", { tokens: 215, documented: false }],
    ["computer_toolset_20260801", "claude-opus-5", { tokens: 4520, includesPrompt: true }],
  ])("%s on %s", (type, id, overhead) => {
    expect(catalog.toolOverhead(tool(type), model(id))).toMatchObject(overhead);
  });
});
