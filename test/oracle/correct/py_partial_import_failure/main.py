import state
import anthropic
client = anthropic.Anthropic()
try:
    import accelerator
except ImportError:
    pass
client.messages.create(model=state.MODEL, max_tokens=64, messages=[{"role": "user", "content": "Hi"}])
