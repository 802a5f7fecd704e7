import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
var legacy = true;
function pick() { if (legacy) return "claude-3-opus-20240229"; var legacy = false; return "claude-opus-5"; }
await client.messages.create({ max_tokens: 64, messages: [{ role: "user", content: "Hi" }], model: pick() });
