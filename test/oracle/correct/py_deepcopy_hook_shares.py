import anthropic
client = anthropic.Anthropic()
import copy
class Registry:
    def __init__(self): self.tools = [{"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}}]
    def __deepcopy__(self, memo): return self
base = {"registry": Registry()}
copy.deepcopy(base)["registry"].tools.append({"name": "b", "description": "Tool b.", "input_schema": {"type": "object"}})
client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], model="claude-opus-5", tools=base["registry"].tools, tool_choice={"type": "tool", "name": "b"})
