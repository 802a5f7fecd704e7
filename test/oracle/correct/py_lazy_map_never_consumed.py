import anthropic
client = anthropic.Anthropic()
tools = [{"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}}]
pending = map(tools.append, [{"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}}])
print("deferred:", pending is not None)
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model="claude-sonnet-4-6", tools=tools)
