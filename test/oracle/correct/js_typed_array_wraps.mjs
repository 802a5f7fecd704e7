import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const ring = new Uint8Array([255]);
ring[0]++;
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: ring[0] === 0 ? "claude-opus-5" : "claude-3-opus-20240229" });
