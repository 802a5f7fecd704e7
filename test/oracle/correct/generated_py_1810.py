import os
import anthropic

client = anthropic.Anthropic()
flag_1 = (os.getenv("FLAG_1") == "1")

def main_1():
    def settings_2(held_2={"current": [{"name":"find","description":"Runs find.","input_schema":{"type":"object"}}]}): return held_2
    def act_3(skip_3):
        if skip_3:
            return
        for pass_4 in [1, 2]:
            if {"name":"save","description":"Runs save.","input_schema":{"type":"object"}} not in settings_2()["current"]:
                settings_2()["current"].extend([{"name":"save","description":"Runs save.","input_schema":{"type":"object"}}])
    act_3(os.environ.get("FLAG_0"))
    if flag_1:
        class Switch_7:
            def __setattr__(self, name_7, value_7):
                settings_2()["current"][:].append({"name":"save","description":"Runs save.","input_schema":{"type":"object"}})
        Switch_7().on = True
    parameters_9 = dict(tools=[{"name":"find","description":"Runs find.","input_schema":{"type":"object"}}])
    parameters_9.update(tools=settings_2()["current"], max_tokens=1024, messages=[{"role":"user","content":"Hi"}], model="claude-sonnet-4-6", tool_choice={"type":"tool","name":"save"})
    client.beta.messages.create(**parameters_9)
main_1()
