import anthropic
client = anthropic.Anthropic()
class Base:
    def tools(self):
        return [{"name": "first", "description": "Does first.", "input_schema": {"type": "object", "properties": {}}}]
    def run(self):
        return client.beta.messages.create(model="claude-sonnet-4-6", tools=self.tools(), tool_choice={"type": "tool", "name": "lookup"}, max_tokens=100, messages=[{"role": "user", "content": "hi"}])
