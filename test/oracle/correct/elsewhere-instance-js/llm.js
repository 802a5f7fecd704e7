import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
export class Agent {
  items = [];
  ask() { return client.beta.messages.create({ model: "claude-sonnet-4-6", tools: [{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}], betas: this.items, max_tokens: 100, messages: [{"role": "user", "content": "hi"}] }); }
}
