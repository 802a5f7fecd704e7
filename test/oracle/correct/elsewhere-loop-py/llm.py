import anthropic
client = anthropic.Anthropic()
from state import TOOLS
def ask():
    client.messages.create(model="claude-sonnet-4-6", max_tokens=9, tools=TOOLS, messages=[{"role": "user", "content": "hi"}])
