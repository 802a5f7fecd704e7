import models
import anthropic
client = anthropic.Anthropic()
model = getattr(models, "LATEST", "claude-3-opus-20240229")
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=model)
