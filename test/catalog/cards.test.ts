import { describe, expect, test } from "vitest";
import { builtinCatalog as catalog } from "../../server/src/catalog";
import { betaCard, type CardContext, fieldCard, modelCard, toolCard } from "../../server/src/features/knowledge";
import { extended, model, TODAY, tool } from "./support";

const card = (type: string, ids: string[] = [], more: Partial<CardContext> = {}) =>
  toolCard(catalog, tool(type), { today: TODAY, models: ids.map((id) => model(id)), ...more });
const firstLine = (text: string) => text.split("\n")[0];

describe("a tool's card", () => {
  test.each([
    ["web_search_20250305", "claude-opus-5", {}, /^\*\*Supported on Claude Opus 5\.\*\*$/],
    ["text_editor_20250124", "claude-sonnet-4-6", {}, /^\*\*Refused on.*`text_editor_20250728` works/],
    ["web_search_20260209", "claude-haiku-4-5", {}, /^\*\*Refused on.*"direct"/],
    ["web_search_20260209", "claude-haiku-4-5", { callers: ["direct"] }, /^\*\*Limited on.*without dynamic filtering/],
    ["code_execution_20260521", "claude-haiku-4-5", {}, /^\*\*Limited on.*acts as `code_execution_20250825`/],
    ["computer_20251124", "claude-opus-5-5", {}, /^\*\*Refused on Claude Opus 5\.5 \(Claude API\)/],
    ["computer_20251124", "claude-opus-5-5", { platforms: ["bedrock_runtime"] }, /^\*\*Supported on/],
    [
      "advisor_20260301",
      "claude-opus-5",
      { platforms: ["bedrock_mantle", "bedrock_runtime"] },
      /Not available on Bedrock\./,
    ],
    ["bash_20250124", "claude-sonnet-4-5", {}, /^\*\*Retired model/],
    ["mcp_toolset", "claude-opus-5", {}, /^\*\*Support unknown on.*no list of models/],
  ])("opens with the verdict for %s on %s with %j", (type, id, context, verdict) => {
    expect(firstLine(card(type, [id], context))).toMatch(verdict);
  });

  test("puts models with the same verdict on one line", () => {
    expect(firstLine(card("bash_20250124", ["claude-opus-5", "claude-sonnet-5"]))).toBe(
      "**Supported on Claude Opus 5, Claude Sonnet 5.**",
    );
  });

  test("gives the pattern, the siblings, the terms and the fine points", () => {
    const text = card("code_execution_20260521");
    for (const part of ["Capability-keyed", "| `code_execution_20250825` | Bash", "**Header:** none", "$0.05"]) {
      expect(text).toContain(part);
    }
    expect(text).toMatch(/90-second.*`detection_timeout`.*`execution_time_exceeded`/);
    expect(text).toContain(`(${catalog.url("code-execution")})`);
  });

  test("summarises only the models that are current on the day", () => {
    expect(card("web_fetch_20260318")).toContain(
      "generations 4.6 to 5.6; limited on Haiku 4.5; not listed for Opus 4.5",
    );
    expect(card("web_fetch_20260318", [], { today: "2027-02-01" })).not.toContain("Opus 4.5");
  });

  test.each(catalog.tools.map(({ type }) => type))("fits a screen for %s", (type) => {
    const text = card(type, ["claude-haiku-4-5"]);
    expect(text.split("\n").length).toBeLessThanOrEqual(21);
    expect(text).not.toMatch(/undefined|false|\\/);
  });
});

test("a model's card gives its state and its tools", () => {
  const text = modelCard(catalog, model("claude-opus-4-5"), { today: TODAY });
  expect(text).toContain("Retires on 2027-01-22");
  expect(text).toMatch(/Takes:.*`computer_20251124`/);
  expect(text).toMatch(/Refuses:.*`computer_toolset_20260801`/);
  expect(modelCard(catalog, model("claude-opus-4-1"), { today: TODAY })).toMatch(
    /Retired on 2026-08-05.*Still served on Bedrock, Vertex AI.*`claude-opus-4-8`/,
  );
});

test.each([
  ["mcp-client-2025-11-20", /Enables:\*\* `mcp_toolset`\n.*mcp-client-2026-09-15/],
  ["tool-search-tool-2025-10-19", /No longer needed.*needed on:\*\* Bedrock Runtime/s],
  ["fine-grained-tool-streaming-2025-05-14", /Refused beside.*computer_toolset_20260801/],
])("the card of %s says what follows from sending it", (name, pattern) => {
  const beta = catalog.beta(name);
  expect(beta && betaCard(catalog, beta)).toMatch(pattern);
});

describe("a field's card", () => {
  test.each(["defer_loading", "allowed_callers", "input_examples", "strict"])("says when %s pays", (field) => {
    expect(fieldCard(catalog, field)).toMatch(/When it pays.*\n.*When it does not/);
  });

  test("describes other fields, as the given tool means them", () => {
    expect(fieldCard(catalog, "use_cache")).toContain("afresh");
    expect(fieldCard(catalog, "configs", tool("browser_toolset_20260801"))).toContain("members");
    expect(fieldCard(catalog, "constructor")).toBeUndefined();
  });
});

test("a user's text stays text", () => {
  const text = "[x](command:run) <img src=y>\n# a | b `c|<d>` https://e.test `ok`";
  const escaped = String.raw`\[x\](command:run) \<img src=y\> \# a \| b ${"\\`"}c\|\<d\>${"\\`"} https\://e.test ${"`ok`"}`;
  const own = extended({
    tools: [{ type: "bash_20270101", adds: text, notes: [text], price: text, models: [{ status: "no", note: text }] }],
    models: [{ id: "mine", label: text }],
    betas: [{ name: "b", description: text }],
  });
  const context = { today: TODAY, models: [model("mine", own)] };
  const beta = own.beta("b");
  for (const output of [
    toolCard(own, tool("bash_20270101", own), context),
    modelCard(own, model("mine", own), context),
    beta ? betaCard(own, beta) : "",
  ]) {
    expect(output).toContain(escaped);
    expect(output.replaceAll(escaped, "")).not.toMatch(/command:|<img/);
  }
});
