import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
import { conf } from "./state.js";
export const ask = () => client.beta.messages.create({ model: "claude-sonnet-4-6", tools: [{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}], betas: conf.items, max_tokens: 100, messages: [{"role": "user", "content": "hi"}] });
