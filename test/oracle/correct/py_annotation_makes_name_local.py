import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
model = "claude-3-opus-20240229"
def pick():
    model: str
    try:
        return model
    except UnboundLocalError:
        return "claude-opus-5"
client.messages.create(model=pick(), max_tokens=64, messages=messages)
