import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
import { Pipeline } from "./pipe.js";
const items = [];
const p = new Pipeline().use(() => { items.push("advisor-tool-2026-03-01"); });
await p.run({});
client.beta.messages.create({ model: "claude-sonnet-4-6", tools: [{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}], betas: items, max_tokens: 100, messages: [{"role": "user", "content": "hi"}] });
