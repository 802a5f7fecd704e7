from dataclasses import dataclass
import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
@dataclass
class Base:
    model: str = "claude-opus-5"
@dataclass
class Legacy(Base):
    model = "claude-3-opus-20240229"
client.messages.create(model=Legacy().model, max_tokens=64, messages=messages)
