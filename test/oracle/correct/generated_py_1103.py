import os
import anthropic
from functools import lru_cache
import functools

client = anthropic.Anthropic()

if __name__ == "__main__":
    @lru_cache(maxsize=None)
    def settings_2(): return {"current": {"type":"any"}}
    match (1, 2):
        case (low_3, high_3) if low_3 > high_3:
            settings_2()["current"] = {"type":"any"}
        case _:
            settings_2()["current"] = {"type":"any"}
    for key_4, content_4 in {"type": "auto"}.items():
        settings_2()["current"][key_4] = content_4
    class Quiet_5:
        def __enter__(self): return self
        def __exit__(self, *details_5):
            @functools.cache
            def init_6():
                parameters_7 = dict(tool_choice=settings_2()["current"], max_tokens=1024, messages=[{"role":"user","content":"Hi"}], model="claude-fable-5-1", tools=[{"name":"find","description":"Runs find.","input_schema":{"type":"object"}}])
                client.beta.messages.create(**parameters_7)
            init_6()
            settings_2()["current"] = {"type":"any"}
            init_6()
            def act_8():
                for key_9, content_9 in {"type": "auto"}.items():
                    settings_2()["current"][key_9] = content_9
            act_8()
            settings_2()["current"] = {"type":"auto"}
            act_8()
            return True
    with Quiet_5():
        settings_2()["current"] = {"type":"auto"}
        raise ValueError()
