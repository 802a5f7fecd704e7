import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
class Base { constructor(model) { this.model = model; } }
class Fresh extends Base { model; }
const agent = new Fresh("claude-3-opus-20240229");
await client.messages.create({ max_tokens: 256, messages: [{"role": "user", "content": "Hello"}], model: agent.model ?? "claude-opus-5" });
