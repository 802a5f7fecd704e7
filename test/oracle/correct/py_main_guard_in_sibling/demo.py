MODEL = "claude-opus-5"
TOOLS = [{"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}}]
if __name__ == "__main__":
    MODEL = "claude-3-opus-20240229"
    TOOLS.append({"name": "b", "description": "Tool b.", "input_schema": {"type": "object"}})
