import anthropic
client = anthropic.Anthropic()
class Agent:
    def __init__(self):
        self.value = "claude-3-opus-20240229"
    def ask(self):
        client.beta.messages.create(model=self.value, max_tokens=100, messages=[{"role": "user", "content": "hi"}])
agent = Agent()
