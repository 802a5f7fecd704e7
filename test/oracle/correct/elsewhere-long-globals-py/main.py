import anthropic
client = anthropic.Anthropic()
import config
config.load("local.json")
client.beta.messages.create(model="claude-sonnet-4-6", tools=[{"name": config.VALUE, "description": "Does it.", "input_schema": {"type": "object", "properties": {}}}], max_tokens=100, messages=[{"role": "user", "content": "hi"}])
