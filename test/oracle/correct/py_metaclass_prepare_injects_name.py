import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
model = "claude-3-opus-20240229"
class Meta(type):
    @classmethod
    def __prepare__(mcs, name, bases): return {"model": "claude-opus-5"}
class Config(metaclass=Meta):
    chosen = model
client.messages.create(model=Config.chosen, max_tokens=64, messages=messages)
