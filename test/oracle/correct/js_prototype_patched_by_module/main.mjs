import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();

import { Agent } from "./agent.mjs";
import { upgrade } from "./patch.mjs";
const agent = new Agent();
upgrade(agent);
await client.messages.create({ max_tokens: 64, messages: [{ role: "user", content: "Hi" }], model: new Agent().model() });
