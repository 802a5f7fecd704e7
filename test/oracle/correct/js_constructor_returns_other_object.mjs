import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const messages = [{ role: "user", content: "Hello" }];
const shared = { model: "claude-3-opus-20240229" };
class Base { constructor() { return shared; } }
class Upgrade extends Base { model = "claude-opus-5"; }
new Upgrade();
await client.messages.create({ model: shared.model, max_tokens: 64, messages });
