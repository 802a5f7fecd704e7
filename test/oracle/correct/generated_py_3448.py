import os
import anthropic
from functools import partial

client = anthropic.Anthropic()

value_3 = {"type":"auto"}
match {"held": {"type":"any"}}:
    case {"held": value_3}: pass
def settings_2(held_2={"current": value_3}): return held_2
listeners_4 = []
@listeners_4.append
def listener_4():
    for pass_5 in range(1):
        for key_6, content_6 in {"type": "auto"}.items():
            settings_2()["current"][key_6] = content_6
settings_2()["current"] = {"type":"any"}
for each_4 in listeners_4:
    each_4()
ask_7 = partial(client.beta.messages.create, tool_choice={"type":"any"})
ask_7(tool_choice=settings_2()["current"], max_tokens=1024, messages=[{"role":"user","content":"Hi"}], model="claude-fable-5-1", tools=[{"name":"find","description":"Runs find.","input_schema":{"type":"object"}}])
