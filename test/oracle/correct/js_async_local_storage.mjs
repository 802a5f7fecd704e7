import { AsyncLocalStorage } from "node:async_hooks";
import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const store = new AsyncLocalStorage();
const ask = () => client.messages.create({ max_tokens: 256, messages: [{ role: "user", content: "Hello" }], model: store.getStore() ?? "claude-3-opus-20240229" });
await store.run("claude-opus-5", async () => { await null; await ask(); });
