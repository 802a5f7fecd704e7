import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
import { tools } from "./state.js";
export const ask = () => client.messages.create({ model: "claude-sonnet-4-6", max_tokens: 9, tools, messages: [{ role: "user", content: "hi" }] });
