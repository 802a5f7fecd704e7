import anthropic
client = anthropic.Anthropic()
from state import get_settings
def ask():
    client.beta.messages.create(model=get_settings().value, max_tokens=100, messages=[{"role": "user", "content": "hi"}])
