import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
class Settings:
    state = {}
    def __init__(self): self.__dict__ = self.state
first, second = Settings(), Settings()
first.model = "claude-3-opus-20240229"
second.model = "claude-opus-5"
client.messages.create(max_tokens=256, messages=messages, model=first.model)
