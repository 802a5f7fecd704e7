import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
export class Base {
  value = "claude-3-opus-20240229";
  run() { return client.beta.messages.create({ model: this.value, max_tokens: 100, messages: [{"role": "user", "content": "hi"}] }); }
}
