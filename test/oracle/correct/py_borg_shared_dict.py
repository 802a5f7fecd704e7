import anthropic
client = anthropic.Anthropic()
class Settings:
    _state = {}
    model = "claude-3-opus-20240229"
    def __init__(self): self.__dict__ = self._state
Settings().model = "claude-opus-5"
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=Settings().model)
