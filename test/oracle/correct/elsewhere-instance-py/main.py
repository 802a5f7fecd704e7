from llm import Agent
a = Agent()
a.items.append("advisor-tool-2026-03-01")
a.ask()
