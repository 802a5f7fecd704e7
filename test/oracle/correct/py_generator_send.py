import anthropic
client = anthropic.Anthropic()
def selector():
    model = "claude-3-opus-20240229"
    while True: model = (yield model) or model
s = selector()
next(s)
s.send("claude-opus-5")
client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], model=next(s))
