/** Parts that the docs of the conversation rules share. */
import type { Json } from "../../values/value";
import { example } from "../examples";
import { LOOKUP, QUESTION } from "../usage/examples";

export function call(id: string, fields: Readonly<Record<string, Json>> = {}): Json {
  return { type: "tool_use", id, name: "look_up_order", input: {}, ...fields };
}

export function result(id: string, content: Json = "Shipped."): Json {
  return { type: "tool_result", tool_use_id: id, content };
}

/** A question, a turn of Claude's with these blocks, and the user's answer. */
export function exchange(calls: readonly Json[], answer: Json): Json[] {
  return [QUESTION, { role: "assistant", content: calls }, { role: "user", content: answer }];
}

export function exampleOf(calls: readonly Json[], answer: Json): Json {
  return example([LOOKUP], { messages: exchange(calls, answer) });
}

export const CLOCK = '{ name: "clock", description: "Returns the time as text.", input_schema: { type: "object" } }';

/** TypeScript that sends one tool, and then does this with the reply. */
export function program(tool: string, handling: string, ...parameters: readonly string[]): string {
  const lines = [
    'model: "claude-sonnet-4-6"',
    "max_tokens: 1024",
    `tools: [${tool}]`,
    'messages: [{ role: "user", content: "Go on." }]',
    ...parameters,
  ];
  return `import Anthropic from "@anthropic-ai/sdk";

const reply = await new Anthropic().messages.create({
${lines.map((line) => `  ${line},\n`).join("")}});
${handling}
`;
}
