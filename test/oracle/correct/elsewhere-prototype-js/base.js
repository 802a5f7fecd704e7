const Anthropic = require("@anthropic-ai/sdk");
const client = new Anthropic();
class A { model() { return "claude-3-opus-20240229"; } async run() { 
client.messages.create({ model: this.model(), max_tokens: 1024, messages: [{"role": "user", "content": "Hi"}], tools: [{"name": "ping", "description": "Looks up a record.", "input_schema": {"type": "object", "properties": {}}}] });
 } } module.exports = A;
