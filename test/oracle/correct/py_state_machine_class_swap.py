import anthropic
client = anthropic.Anthropic()
class Ready:
    def model(self): return "claude-opus-5"
class Cold:
    def model(self): return "claude-3-opus-20240229"
    def warm(self): self.__class__ = Ready
agent = Cold()
agent.warm()
client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], model=agent.model())
