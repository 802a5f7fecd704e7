import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const messages = [{ role: "user", content: "Hello" }];
async function load() { return { model: "claude-3-opus-20240229", then(done) { done({ model: "claude-opus-5" }); } }; }
const { model } = await load();
await client.messages.create({ model, max_tokens: 64, messages });
