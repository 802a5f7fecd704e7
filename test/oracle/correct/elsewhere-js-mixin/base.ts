import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
export class A { betas(): string[] { return []; } async run() { 
await client.beta.messages.create({ model: "claude-sonnet-4-6", max_tokens: 1024, messages: [{"role": "user", "content": "Hi"}], tools: [{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}], betas: this.betas() });
 } }
