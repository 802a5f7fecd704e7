import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
import { watch } from "./util.js";
let value = "claude-3-opus-20240229";
function update(v) {
  // unrelated work
  value = v;
}
await watch(update, "claude-sonnet-4-6");
client.beta.messages.create({ model: value, max_tokens: 100, messages: [{"role": "user", "content": "hi"}] });
