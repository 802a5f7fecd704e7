from typing import TYPE_CHECKING
PARAMS = {"model": "claude-fable-5-1", "tools": [{"name": "a", "description": "Tool a.", "input_schema": {"type": "object"}}], "tool_choice": {"type": "auto"}}
if TYPE_CHECKING or __name__ == "__main__":
    PARAMS["tool_choice"] = {"type": "any"}
