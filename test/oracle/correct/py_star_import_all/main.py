from current import *
from legacy import *
import anthropic
client = anthropic.Anthropic()
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=MODEL, tools=TOOLS)
