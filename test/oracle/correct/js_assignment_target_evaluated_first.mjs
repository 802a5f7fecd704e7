import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
let cursor = { model: "claude-3-opus-20240229" };
const head = cursor;
cursor.model = ((cursor = {}), "claude-opus-5");
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: head.model });
