import first
import second
import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
client.messages.create(model=second.MODEL, max_tokens=64, messages=messages)
