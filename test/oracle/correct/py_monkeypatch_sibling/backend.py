def default_model(): return "claude-3-opus-20240229"
def ask(client):
    client.messages.create(model=default_model(), max_tokens=256, messages=[{"role": "user", "content": "Hi"}])
