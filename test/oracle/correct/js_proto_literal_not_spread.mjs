import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const messages = [{ role: "user", content: "Hello" }];
const overrides = { __proto__: { model: "claude-3-opus-20240229" }, system: "Be brief." };
await client.messages.create({ model: "claude-opus-5", ...overrides, max_tokens: 64, messages });
