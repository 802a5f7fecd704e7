import { parseArgs } from "node:util";
import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const { values } = parseArgs({ args: ["-m", "claude-opus-5"], options: { model: { type: "string", short: "m", default: "claude-3-opus-20240229" } } });
await client.messages.create({ max_tokens: 64, messages: [{ role: "user", content: "Hi" }], model: values.model });
