import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
class Moved extends Error { to: string = "claude-opus-5"; }
function locate(model: string): never { throw new Error(model, { cause: new Moved() }); }
let model: string = "claude-3-opus-20240229";
try { locate(model); } catch (e: unknown) {
  if (e instanceof Error && e.cause instanceof Moved) model = e.cause.to;
}
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model });
