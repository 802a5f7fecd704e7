import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
import asyncio
async def ask(model): client.messages.create(max_tokens=256, messages=messages, model=model)
async def main():
    stale = asyncio.create_task(ask("claude-3-opus-20240229"))
    stale.cancel()
    await ask("claude-opus-5")
asyncio.run(main())
