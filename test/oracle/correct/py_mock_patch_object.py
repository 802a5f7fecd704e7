import anthropic
client = anthropic.Anthropic()
from unittest.mock import patch
class Settings: model = "claude-3-opus-20240229"
with patch.object(Settings, "model", "claude-opus-5"):
    client.messages.create(max_tokens=64, messages=[{"role": "user", "content": "Hi"}], model=Settings.model)
