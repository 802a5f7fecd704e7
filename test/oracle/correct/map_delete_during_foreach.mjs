import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const models = new Map([["new", "claude-opus-5"], ["old", "claude-3-opus-20240229"]]);
const jobs = [];
models.forEach((model, key, all) => {
  all.delete("old");
  jobs.push(client.messages.create({ model, max_tokens: 100, messages: [{ role: "user", content: "Hi" }] }));
});
await Promise.all(jobs);
