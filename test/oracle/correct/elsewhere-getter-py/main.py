from state import get_settings
from llm import ask
get_settings().value = "claude-sonnet-4-6"
ask()
