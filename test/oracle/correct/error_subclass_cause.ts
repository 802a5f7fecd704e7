import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();

class Retired extends Error {}
let model: string = "claude-3-opus-20240229";
try { throw new Retired("gone", { cause: { next: "claude-opus-5" } }); }
catch (e) { if (e instanceof Error && e.name === "Error") model = (e.cause as { next: string }).next; }
client.messages.create({ max_tokens: 64, messages: [{ role: "user", content: "Hi" }], model });
