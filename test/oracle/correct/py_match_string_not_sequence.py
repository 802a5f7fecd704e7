import os
import anthropic
client = anthropic.Anthropic()
def pick(spec):
    match spec:
        case [*parts]: return "claude-3-opus-20240229"
        case str(name) if name: return "claude-opus-5"
        case _: return "claude-sonnet-4-6"
client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], model=pick(os.environ.get("A")))
