def __getattr__(name):
    if name == "LATEST": return "claude-opus-5"
    raise AttributeError(name)
