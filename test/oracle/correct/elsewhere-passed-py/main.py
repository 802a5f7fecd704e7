import state, util, llm
util.add(state.ITEMS, "advisor-tool-2026-03-01")
llm.ask()
