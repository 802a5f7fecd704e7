def default(): return "claude-3-opus-20240229"
def pick(): return default()
