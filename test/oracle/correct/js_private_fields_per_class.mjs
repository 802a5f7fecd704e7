import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
class Base {
  #model = "claude-opus-5";
  ask() { return client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: this.#model }); }
}
class Archive extends Base { #model = "claude-3-opus-20240229"; label() { return this.#model; } }
await new Archive().ask();
