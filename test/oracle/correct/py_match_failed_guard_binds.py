import anthropic
client = anthropic.Anthropic()
model = "claude-3-opus-20240229"
match {"model": "claude-opus-5", "stream": False}:
    case {"model": model, "stream": stream} if stream:
        print("streaming")
    case _:
        client.messages.create(model=model, max_tokens=64, messages=[{"role": "user", "content": "Hi"}])
