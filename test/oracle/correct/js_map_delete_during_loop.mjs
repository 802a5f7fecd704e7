import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const plan = new Map([["primary", "claude-opus-5"], ["backup", "claude-3-opus-20240229"]]);
for (const model of plan.values()) {
  await client.messages.create({ max_tokens: 64, messages: [{ role: "user", content: "Hi" }], model });
  plan.delete("backup");
}
