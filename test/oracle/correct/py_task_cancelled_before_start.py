import asyncio
import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
config = {"model": "claude-opus-5"}
async def downgrade():
    config["model"] = "claude-3-opus-20240229"
async def main():
    task = asyncio.create_task(downgrade())
    task.cancel()
    await asyncio.gather(task, return_exceptions=True)
    client.messages.create(model=config["model"], max_tokens=64, messages=messages)
asyncio.run(main())
