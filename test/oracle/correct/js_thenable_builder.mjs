import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const query = {
  model: "claude-3-opus-20240229",
  then(resolve) { resolve({ model: "claude-opus-5" }); },
};
const cfg = await query;
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: cfg.model });
