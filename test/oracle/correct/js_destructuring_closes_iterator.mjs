import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const messages = [{ role: "user", content: "Hello" }];
let model = "claude-3-opus-20240229";
function* ids() { try { yield 1; yield 2; } finally { model = "claude-opus-5"; } }
const [id] = ids();
await client.messages.create({ model, max_tokens: 64, messages });
