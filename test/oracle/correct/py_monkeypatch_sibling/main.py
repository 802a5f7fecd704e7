import anthropic
client = anthropic.Anthropic()
import backend
backend.default_model = lambda: "claude-opus-5"
backend.ask(client)
