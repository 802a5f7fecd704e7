import os
import anthropic
import functools

client = anthropic.Anthropic()
flag_0 = (os.getenv("FLAG_0") == "1")

if __name__ == "__main__":
    first_3 = "claude-3-opus-20240229" if flag_0 else "claude-opus-5"
    second_3 = "claude-opus-5" if flag_0 else "claude-3-opus-20240229"
    class Agent_2:
        @functools.cached_property
        def current(self): return (first_3 if flag_0 else second_3)
    agent_2 = Agent_2()
    for index_4, pass_4 in enumerate("ab"):
        if index_4 == 0:
            left_5 = 2
            while left_5 > 0:
                agent_2.current = "claude-opus-5"
                left_5 -= 1
            else:
                agent_2.current = "claude-opus-5"
        else:
            defaults_6 = dict(model="claude-3-opus-20240229")
            client.beta.messages.create(**{**defaults_6, **dict(model=agent_2.current, max_tokens=1024, messages=[{"role":"user","content":"Hi"}])})
