import anthropic
client = anthropic.Anthropic()
class Current:
    def __set__(self, obj, value): obj._m = "claude-opus-5" if "-3-" in value else value
    def __get__(self, obj, owner): return obj._m
class Config:
    model = Current()
    def __init__(self): self.model = "claude-3-opus-20240229"
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=Config().model)
