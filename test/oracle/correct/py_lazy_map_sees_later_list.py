import anthropic

class Agent:
    def __init__(self):
        self.betas = []

agent = Agent()
later = map(lambda beta: agent.betas.append(beta), ["advisor-tool-2026-03-01"])
agent.betas = ["context-management-2025-06-27"]
list(later)
anthropic.Anthropic().beta.messages.create(
    model="claude-sonnet-4-6", max_tokens=9, messages=[], betas=agent.betas,
    tools=[{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}],
)
