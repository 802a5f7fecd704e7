from enum import Enum
import anthropic
client = anthropic.Anthropic()
class Name(str, Enum):
    LOOKUP = "a.b"
    def __str__(self): return self.name.lower()
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model="claude-sonnet-4-6", tools=[{"name": str(Name.LOOKUP), "description": "A tool.", "input_schema": {"type": "object"}}])
