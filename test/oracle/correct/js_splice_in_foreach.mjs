import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const models = ["claude-opus-5", "claude-3-opus-20240229"], jobs = [];
models.forEach((model, i, all) => {
  jobs.push(client.messages.create({ model, max_tokens: 256, messages: [{ role: "user", content: "Hi" }] }));
  all.splice(i + 1);
});
await Promise.all(jobs);
