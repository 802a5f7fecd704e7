import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
import { getConfig } from "./state.js";
export const ask = () => client.beta.messages.create({ model: getConfig().value, max_tokens: 100, messages: [{"role": "user", "content": "hi"}] });
