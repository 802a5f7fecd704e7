import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
models = ["claude-3-opus-20240229", "claude-3-opus-20240229", "claude-opus-5", "claude-3-opus-20240229"]
client.messages.create(model=models[round(2.5)], max_tokens=64, messages=messages)
client.messages.create(model=models[-3 // 2], max_tokens=64, messages=messages)
