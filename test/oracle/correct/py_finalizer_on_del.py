import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
config = {"model": "claude-3-opus-20240229"}
class Lease:
    def __del__(self): config["model"] = "claude-opus-5"
lease = Lease()
del lease
client.messages.create(model=config["model"], max_tokens=64, messages=messages)
