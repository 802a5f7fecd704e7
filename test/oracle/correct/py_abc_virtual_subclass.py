import anthropic
client = anthropic.Anthropic()
from abc import ABC
class Modern(ABC): pass
class Backend: pass
Modern.register(Backend)
client.messages.create(model="claude-opus-5" if isinstance(Backend(), Modern) else "claude-3-opus-20240229", max_tokens=256, messages=[{"role": "user", "content": "Hi"}])
