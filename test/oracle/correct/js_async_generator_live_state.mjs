import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
let model = "claude-3-opus-20240229";
async function* schedule() {
  for (const m of ["claude-opus-5", "claude-sonnet-4-6"]) { model = m; yield m.length; }
  model = "claude-3-opus-20240229";
}
for await (const _ of schedule()) await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model });
