import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const model = "claude-opus-5";
function ask(pick = () => model) {
  var model = "claude-3-opus-20240229";
  return client.messages.create({ model: pick(), max_tokens: 256, messages: [{ role: "user", content: "Hi" }] });
}
await ask();
