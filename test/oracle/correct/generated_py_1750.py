import os
import anthropic
from dataclasses import dataclass, field
import asyncio

client = anthropic.Anthropic()

config_2 = dict(current="claude-sonnet-4-6")
config_3 = {"inner": {"current": [{"name":"find","description":"Runs find.","input_schema":{"type":"object"}},{"type":"web_search_20260209","name":"web_search"}]}}
alias_3 = config_3["inner"]
@dataclass
class Settings_4:
    held: object
    def __post_init__(self): self.held = "claude-sonnet-4-6"
config_2.update(current=Settings_4("claude-haiku-4-5").held)
for index_5, pass_5 in enumerate("ab"):
    if index_5 == 0:
        config_3["inner"].get("current")[:].append({"type":"web_search_20260209","name":"web_search"})
    else:
        if {"type":"web_search_20260209","name":"web_search"} not in config_3["inner"].get("current"):
            config_3["inner"].get("current").extend([{"type":"web_search_20260209","name":"web_search"}])
async def events_8(): yield 1
async def act_8():
    async for event_8 in events_8():
        parameters_9 = dict(model=config_2["current"], tools=config_3["inner"].get("current"), max_tokens=1024, messages=[{"role":"user","content":"Hi"}])
        alias_3["current"] = [{"name":"find","description":"Runs find.","input_schema":{"type":"object"}},{"type":"web_search_20260209","name":"web_search"}]
        client.beta.messages.create(**parameters_9)
        config_2.update(current="claude-haiku-4-5")
asyncio.run(act_8())
