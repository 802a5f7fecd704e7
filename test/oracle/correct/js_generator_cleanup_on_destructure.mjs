import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const cfg = { model: "claude-opus-5" };
function* legacy() { cfg.model = "claude-3-opus-20240229"; try { yield cfg.model; yield "more"; } finally { cfg.model = "claude-opus-5"; } }
const [first] = legacy();
console.log(first);
await client.messages.create({ max_tokens: 64, messages: [{ role: "user", content: "Hi" }], model: cfg.model });
