import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const tool = (name: string) => ({ name, description: "A tool.", input_schema: { type: "object" as const } });
const enum Tier { Retired, Fast = Retired + 2, Smart }
const table: Record<number, string> = { 0: "claude-3-opus-20240229", 1: "claude-3-opus-20240229", 2: "claude-haiku-4-5", 3: "claude-sonnet-4-6" };
const tier = process.env.C ? Tier.Smart : Tier.Fast;
await client.messages.create({ model: table[tier], max_tokens: 64, messages: [{ role: "user", content: "Hi" }], tools: tier > Tier.Fast ? [{type: "web_search_20260209", name: "web_search"}] : [tool("a")] });
