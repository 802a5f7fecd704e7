import settings
from settings import MODEL
import anthropic
client = anthropic.Anthropic()
settings.use_archive()
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=MODEL)
