import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const messages = [{ role: "user", content: "Hello" }];
const tool = Object.seal({name: "a", description: "Tool a.", input_schema: {type: "object"}});
try { delete tool.input_schema; } catch { console.log("sealed"); }
await client.messages.create({ model: "claude-sonnet-4-6", tools: [tool], max_tokens: 64, messages });
