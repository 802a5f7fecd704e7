import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
class Searchable { static [Symbol.hasInstance](x) { return "query" in x; } }
const job = { query: "news" };
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: job instanceof Searchable ? "claude-sonnet-4-6" : "claude-haiku-4-5", tools: [{type: "web_search_20260209", name: "web_search"}] });
