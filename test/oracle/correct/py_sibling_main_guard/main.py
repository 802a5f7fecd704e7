import options
import anthropic
client = anthropic.Anthropic()
params = dict(options.PARAMS)
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], **params)
