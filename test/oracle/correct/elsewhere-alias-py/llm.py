import anthropic
client = anthropic.Anthropic()
from state import CONF
def ask():
    client.beta.messages.create(model="claude-sonnet-4-6", tools=[{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}], betas=CONF["items"], max_tokens=100, messages=[{"role": "user", "content": "hi"}])
