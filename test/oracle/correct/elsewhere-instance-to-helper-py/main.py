import boot, llm
boot.tune(llm.agent, "claude-sonnet-4-6")
llm.agent.ask()
