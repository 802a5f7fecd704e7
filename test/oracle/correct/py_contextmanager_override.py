import anthropic
client = anthropic.Anthropic()
from contextlib import contextmanager
settings = {"model": "claude-3-opus-20240229"}
@contextmanager
def override(**kw):
    saved = dict(settings)
    settings.update(kw)
    try: yield
    finally: settings.update(saved)
with override(model="claude-opus-5"):
    client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], **settings)
