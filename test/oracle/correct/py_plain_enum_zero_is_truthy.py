from enum import Enum
import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
class Mode(Enum):
    SEARCH = 0
client.messages.create(model="claude-sonnet-4-6" if Mode.SEARCH else "claude-haiku-4-5", tools=[{"type": "web_search_20260209", "name": "web_search"}], max_tokens=64, messages=messages)
