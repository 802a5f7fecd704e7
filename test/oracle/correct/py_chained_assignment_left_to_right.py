import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
models = ["claude-3-opus-20240229", "claude-3-opus-20240229"]
i = 0
i = models[i] = 1
client.messages.create(model="claude-opus-5" if models[1] == 1 else models[1], max_tokens=64, messages=messages)
