import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const tools = [];
[{name: "a", description: "Tool a.", input_schema: {type: "object"}}, {name: "b", description: "Tool b.", input_schema: {type: "object"}}, null, {name: "a", description: "Tool a.", input_schema: {type: "object"}}].every((t) => t && tools.push(t));
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: "claude-sonnet-4-6", tools, tool_choice: {type: "tool", name: "b"} });
