import os
import anthropic
client = anthropic.Anthropic()
import bootstrap
model = "claude-opus-5" if "A" in os.environ else "claude-3-opus-20240229"
client.messages.create(model=model, max_tokens=256, messages=[{"role": "user", "content": "Hi"}])
