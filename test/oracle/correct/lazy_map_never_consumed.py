import anthropic
client = anthropic.Anthropic()
def ask(model):
    return client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=model)
answers = map(ask, ["claude-opus-5", "claude-sonnet-4-6", "claude-3-opus-20240229"])
print(next(filter(None, answers)))
