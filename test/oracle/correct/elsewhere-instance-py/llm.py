import anthropic
client = anthropic.Anthropic()
class Agent:
    def __init__(self):
        self.items = []
    def ask(self):
        client.beta.messages.create(model="claude-sonnet-4-6", tools=[{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}], betas=self.items, max_tokens=100, messages=[{"role": "user", "content": "hi"}])
