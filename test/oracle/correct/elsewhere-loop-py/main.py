import boot, llm
boot.boot()
llm.ask()
