import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
let model = "claude-opus-5";
const saved = JSON.parse("null");
try {
  const { legacy } = saved;
  model = legacy ?? "claude-3-opus-20240229";
} catch { console.log("no saved settings"); }
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model });
