from legacy import MODEL, retire
import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
retire()
client.messages.create(model=MODEL, max_tokens=64, messages=messages)
