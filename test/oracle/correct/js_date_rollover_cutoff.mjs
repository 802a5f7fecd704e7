import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const day = new Date(Date.UTC(2025, 11, 31));
day.setUTCDate(day.getUTCDate() + 10);
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: day.getUTCFullYear() < 2026 ? "claude-3-opus-20240229" : "claude-opus-5" });
