import anthropic
client = anthropic.Anthropic()

import settings
model = settings.MODEL
client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], model=model)
