import os
import anthropic
client = anthropic.Anthropic()
MODELS = {0: "claude-3-opus-20240229", 1: "claude-3-opus-20240229"}
MODELS[False] = "claude-sonnet-4-6"
MODELS[True] = "claude-opus-5"
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model=MODELS[1 if os.environ.get("A") else 0])
