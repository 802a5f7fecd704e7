import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
import * as settings from "./index.mjs";
const model = settings.default ?? settings.model;
await client.messages.create({ max_tokens: 256, messages: [{"role": "user", "content": "Hello"}], model, tools: settings.tools });
