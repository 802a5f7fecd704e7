from functools import partialmethod
import anthropic
client = anthropic.Anthropic()
class Bot:
    def ask(self, model="claude-3-opus-20240229"): return client.messages.create(model=model, max_tokens=100, messages=[{"role": "user", "content": "Hi"}])
    ask = partialmethod(ask, model="claude-opus-5")
Bot().ask()
