import anthropic
client = anthropic.Anthropic()
messages = [{"role": "user", "content": "Hello"}]
import router
router.default = lambda: "claude-opus-5"
client.messages.create(max_tokens=256, messages=messages, model=router.pick())
