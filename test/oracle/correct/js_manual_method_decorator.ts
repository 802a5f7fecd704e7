import Anthropic from "@anthropic-ai/sdk";
const client = new Anthropic();
class Agent { tools(): any[] { return [{ name: "a", description: "Tool a.", input_schema: { type: "object" } }, { name: "a", description: "Tool a.", input_schema: { type: "object" } }]; } }
function unique(d: PropertyDescriptor): PropertyDescriptor {
  return { ...d, value() { return [...new Map(d.value.call(this).map((t: any) => [t.name, t])).values()]; } };
}
Object.defineProperty(Agent.prototype, "tools", unique(Object.getOwnPropertyDescriptor(Agent.prototype, "tools")!));
client.messages.create({ model: "claude-opus-5", tools: new Agent().tools(), max_tokens: 64, messages: [{ role: "user", content: "Hi" }] });
