import anthropic
client = anthropic.Anthropic()

import configparser
config = configparser.ConfigParser(defaults={"model": "claude-3-opus-20240229"})
config.read_dict({"prod": {"MODEL": "claude-opus-5"}})
client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], model=config["prod"].get("model", "claude-3-opus-20240229"))
