import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
import { describe } from "./catalog.mjs";
import { model } from "./choice.mjs";
console.log(describe());
await client.messages.create({ max_tokens: 256, messages: [{"role": "user", "content": "Hello"}], model });
