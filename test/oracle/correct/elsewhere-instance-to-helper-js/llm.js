import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
class Agent {
  value = "claude-3-opus-20240229";
  ask() { return client.beta.messages.create({ model: this.value, max_tokens: 100, messages: [{"role": "user", "content": "hi"}] }); }
}
export const agent = new Agent();
