import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const messages = [{ role: "user", content: "Hello" }];
const model = "claude-opus-5";
function choose(read = () => model) {
  var model = "claude-3-opus-20240229";
  return read();
}
await client.messages.create({ model: choose(), max_tokens: 64, messages });
