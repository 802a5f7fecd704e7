import anthropic
client = anthropic.Anthropic()
class Base:
    value = "claude-3-opus-20240229"
    def run(self):
        return client.beta.messages.create(model=self.value, max_tokens=100, messages=[{"role": "user", "content": "hi"}])
