__all__ = ["TOOLS"]
MODEL = "claude-3-opus-20240229"
TOOLS = [{"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}}]
