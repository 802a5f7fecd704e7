import anthropic
client = anthropic.Anthropic()
from functools import partial
def send(*, model, choice): client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], model=model, tools=[{"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}}], tool_choice={"type": choice})
forced = partial(send, model="claude-opus-5", choice="any")
fable = partial(forced, model="claude-fable-5-1")
fable.keywords["choice"] = "auto"
fable()
