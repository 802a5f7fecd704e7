import anthropic
client = anthropic.Anthropic()

def clean(tool):
    match tool:
        case {"handler": _, **rest}: return rest
        case _: return tool
client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], model="claude-opus-5", tools=[clean({**{"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}}, "handler": "run"})])
