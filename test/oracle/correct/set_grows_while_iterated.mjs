import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();

const names = new Set(["a"]), needs = { a: ["b"], b: ["a"] }, tools = [];
for (const name of names) {
  tools.push({ name, input_schema: {"type": "object"} });
  needs[name].forEach(names.add, names);
}
await client.messages.create({ max_tokens: 64, messages: [{ role: "user", content: "Hi" }], model: "claude-opus-5", tools, tool_choice: {"type": "tool", "name": "b"} });
