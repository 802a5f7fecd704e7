import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const messages = [{ role: "user", content: "Hello" }];
const legacy = "claude-3-opus-20240229";
const choose = function legacy() { return typeof legacy === "string" ? legacy : "claude-opus-5"; };
await client.messages.create({ model: choose(), max_tokens: 64, messages });
