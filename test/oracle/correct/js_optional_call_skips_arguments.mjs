import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const tools = [{name: "a", description: "Tool a.", input_schema: {type: "object"}}];
const hooks = {};
hooks.debug?.log(tools.push({name: "a", description: "Tool a.", input_schema: {type: "object"}}));
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: "claude-sonnet-4-6", tools });
