import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
model = "claude-opus-5"
def build():
    model = "claude-3-opus-20240229"
    class Config:
        model = model
    return Config
client.messages.create(model=build().model, max_tokens=64, messages=messages)
