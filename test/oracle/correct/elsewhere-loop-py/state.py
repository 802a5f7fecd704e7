TOOLS = [{"name": "a.b", "description": "x", "input_schema": {"type": "object"}}]
