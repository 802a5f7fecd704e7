const Anthropic = require("@anthropic-ai/sdk");
const client = new Anthropic();
const config = require("./config");
config.load("a_b");
client.beta.messages.create({ model: "claude-sonnet-4-6", tools: [{"name": config.value, "description": "Does it.", "input_schema": {"type": "object", "properties": {}}}], max_tokens: 100, messages: [{"role": "user", "content": "hi"}] });
