import { expect, test } from "vitest";
import { hoverAt } from "../../server/src/features/hover";
import { atCursor } from "../support/cursor";

function hover(extension, marked) {
  const { analysis, point } = atCursor(extension, marked);
  return hoverAt(analysis, point)?.markdown;
}

const call = (model, tool) =>
  `const TOOL = ${tool};\nnew Anthropic().beta.messages.create({ model: "${model}", betas: ["computer-use-2025-11-24"], tools: [TOOL] });`;

test("a tool's hover gives the verdict for the model of the request that sends it", () => {
  const tool = '{ type: "computer_tool$0set_20260801" }';
  const [refused, taken] = ["claude-sonnet-4-6", "claude-opus-5"].map(
    (model) => hover("ts", call(model, tool)).split("\n")[0],
  );
  expect(refused).toMatch(/Sonnet 4\.6/);
  expect(refused).toContain("computer_20251124");
  expect(taken).toMatch(/Opus 5/);
  expect(taken).not.toContain("computer_20251124");
});

test("it does not recommend an upgrade that the model refuses", () => {
  const tool = '{ type: "computer_2025$01124", name: "computer", display_width_px: 9, display_height_px: 9 }';
  expect(hover("ts", call("claude-sonnet-4-6", tool))).toContain(
    "`computer_toolset_20260801`, which Claude Sonnet 4.6 refuses",
  );
  expect(hover("ts", call("claude-opus-5", tool))).toContain(
    "**Upgrade:** `computer_toolset_20260801`. In the toolset",
  );
});

test("beside an error it is a verdict, the versions and one line of facts", () => {
  const [verdict, versions, facts, ...rest] = hover(
    "ts",
    call("claude-opus-5-6", '{ type: "computer_2025$01124", name: "computer" }'),
  ).split("\n\n");
  expect(verdict).toMatch(/^\*\*Refused on Claude Opus 5\.6[^.]*\.\*\* Use `computer_toolset_20260801`\.$/);
  expect(versions.replaceAll("\u00A0", " ").split("\n").slice(2)).toEqual([
    "| `computer_20241022`&emsp; | no&emsp; | **`computer_20251124`** (this)&emsp; | no |",
    "| `computer_20250124`&emsp; | no&emsp; | `computer_toolset_20260801`&emsp; | yes |",
  ]);
  expect(facts).toMatch(/^Model-keyed · Header `computer-use-2025-11-24` · No fee beyond tokens · \[Docs\]\S+$/);
  expect(rest).toEqual([]);
});

test("it has the fine points", () => {
  expect(hover("json", '["code_execution_$020260521"]')).toMatch(
    /90.second[\s\S]*detection_timeout[\s\S]*execution_time_exceeded/,
  );
});

test.each([
  ["md", "Use `web_fetch_$020260309` here.", "capability-keyed"],
  ["py", "# moved from text_editor_2025$00124", "model-keyed"],
  [
    "ts",
    'import { anthropic } from "@ai-sdk/anthropic";\nanthropic.tools.webSe$0arch_20250305();',
    "web_search_20260209",
  ],
  ["sh", 'curl -H "anthropic-beta: a,advisor-to$0ol-2026-03-01"', "advisor_20260301"],
  ["py", 'MODEL = "us.anthropic.claude-son$0net-4-6"', "Claude Sonnet 4.6"],
  ["ts", call("claude-opus-5", '{ type: "bash_20250124", name: "bash", defer_$0loading: true }'), "prompt cache"],
])("%s: %s", (extension, text, expected) => {
  expect(hover(extension, text).toLowerCase()).toContain(expected.toLowerCase());
});

test.each([
  ["ts", "const claude = { str$0ict: true };"],
  ["md", "Claude has a web_se$0arch tool."],
  ["ts", 'const x = "web_search_2099$00101";'],
])("nothing on %s: %s", (extension, text) => {
  expect(hover(extension, text)).toBeUndefined();
});

test("the name of a tool that a library builds shows what Claude is sent", () => {
  const markdown = hover(
    "ts",
    `import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";
const inputSchema = z.object({ city: z.string().describe("A [town](https://example.com)"), days: z.number().optional() });
betaZodTool({ name: "fore$0cast", description: "Gives the forecast.", inputSchema, run });`,
  );
  expect(markdown).toMatch(/^The tool `forecast`: ≈ \d+ tokens/);
  expect(markdown).toMatch(/`city`.* string.* A \\\[town\\\]/);
  expect(markdown).toMatch(/`days`\s\(optional\).* number/);
});
