import demo
import anthropic
client = anthropic.Anthropic()
tools = demo.TOOLS + [{"name": "b", "description": "Tool b.", "input_schema": {"type": "object"}}]
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=demo.MODEL, tools=tools)
