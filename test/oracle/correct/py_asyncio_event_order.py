import anthropic
client = anthropic.Anthropic()
import asyncio
cfg = {"model": "claude-3-opus-20240229"}
async def ask(ready):
    await ready.wait()
    client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], **cfg)
async def load(ready):
    cfg["model"] = "claude-opus-5"
    ready.set()
async def main():
    ready = asyncio.Event()
    await asyncio.gather(ask(ready), load(ready))
asyncio.run(main())
