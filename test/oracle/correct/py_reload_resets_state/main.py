import importlib
import state
import anthropic
client = anthropic.Anthropic()
state.TOOLS.append({"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}})
importlib.reload(state)
state.TOOLS.append({"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}})
client.messages.create(max_tokens=256, messages=[{"role": "user", "content": "Hello"}], model="claude-sonnet-4-6", tools=state.TOOLS)
