/** Which of a call's betas the SDKs really send. */
import { expect, test } from "vitest";
import { alarms, fixed } from "../support/check";

const SCREEN = '{"type": "computer_20251124", "name": "computer", "display_width_px": 1, "display_height_px": 1}';
const BETA = "computer-use-2025-11-24";

test("on Bedrock the body's list replaces `betas`, and is the one to add to", () => {
  const program = (inBody) => `import anthropic
anthropic.AnthropicBedrock().beta.messages.create(model="us.anthropic.claude-opus-4-7", tools=[${SCREEN}],
    betas=["${BETA}"], extra_body={"anthropic_beta": ["context-management-2025-06-27"${inBody}]})`;
  expect(alarms("py", program(""))).toEqual(['error missing-beta: "computer_20251124"']);
  expect(fixed("py", program(""))).toBe(program(`, "${BETA}"`));
});

test.each([
  ["Anthropic", 'model: "claude-opus-4-8"', 1],
  ["Anthropic", 'model: "claude-opus-4-8", thread: false', 0],
  ["AnthropicBedrock", 'model: "us.anthropic.claude-opus-4-8"', 0],
])("the tool runner loses the client's header only in a thread: %s, %s", (client, fields, count) => {
  const text = `import Anthropic from "@anthropic-ai/sdk";
import { AnthropicBedrock } from "@anthropic-ai/bedrock-sdk";
new ${client}({ defaultHeaders: { "anthropic-beta": "${BETA}" } }).beta.messages.toolRunner({ ${fields}, tools: [${SCREEN}] });`;
  expect(alarms("ts", text)).toHaveLength(count);
});
