import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const needs = { a: ["c"], c: ["a", "b"], b: [] };
const names = new Set(["a"]);
names.forEach((n) => needs[n].forEach((d) => names.add(d)));
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: "claude-sonnet-4-6", tools: [...names].map((name) => ({ name, description: "A tool.", input_schema: {type: "object"} })), tool_choice: {type: "tool", name: "b"} });
