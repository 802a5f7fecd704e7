import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
model = "claude-opus-5"
class Config:
    model = "claude-3-opus-20240229"
    choices = [model for _ in range(1)]
client.messages.create(model=Config.choices[0], max_tokens=64, messages=messages)
