import anthropic
client = anthropic.Anthropic()
import asyncio
cfg = {"model": "claude-3-opus-20240229"}
async def send(): client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], **cfg)
async def main():
    task = asyncio.create_task(send())
    cfg["model"] = "claude-opus-5"
    await task
asyncio.run(main())
