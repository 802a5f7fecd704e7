import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const url = new URL("app:chat?model=claude-3-opus-20240229");
const params = url.searchParams;
url.search = "model=claude-opus-5";
await client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: params.get("model") ?? "claude-3-opus-20240229" });
