import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
const tool = (name: string) => ({ name, description: "A tool.", input_schema: { type: "object" } });
enum Slot { a = 1, b }
const tools: any[] = Object.values(Slot).filter((v) => typeof v === "string").map((v) => tool(v as string));
client.messages.create({ max_tokens: 64, messages: [{ role: "user", content: "Hi" }], model: "claude-opus-5", tools, tool_choice: { type: "tool", name: Slot[2] } });
