import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const curry = (fn, ...got) => (got.length >= fn.length ? fn(...got) : (...more) => curry(fn, ...got, ...more));
const ask = curry((label, tools, model = "claude-3-opus-20240229") => client.messages.create({ model, tools, max_tokens: 100, messages: [{ role: "user", content: "Hi" }] }));
await ask("demo")([{name: "a", description: "Tool a.", input_schema: {type: "object"}}], "claude-opus-5");
