import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const models = ["claude-opus-5", "claude-sonnet-4-6", "claude-3-opus-20240229"], jobs = [];
for (let i = 0; i < 2; i++) jobs.push(() => client.messages.create({ max_tokens: 64, messages: [{ role: "user", content: "Hi" }], model: models[i] }));
for (const job of jobs) await job();
