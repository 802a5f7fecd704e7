import anthropic
client = anthropic.Anthropic()
class Base:
    def __init__(self): self.__model = "claude-opus-5"
    def ask(self): client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=self.__model)
class Archive(Base):
    def __init__(self):
        super().__init__()
        self.__model = "claude-3-opus-20240229"
Archive().ask()
