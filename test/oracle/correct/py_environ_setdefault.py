import os
import anthropic
client = anthropic.Anthropic()
os.environ.setdefault("A", "1")
model = "claude-opus-5" if os.environ.get("A") else "claude-3-opus-20240229"
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=model)
