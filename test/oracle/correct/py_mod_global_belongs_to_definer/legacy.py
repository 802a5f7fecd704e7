MODEL = "claude-opus-5"
def retire():
    global MODEL
    MODEL = "claude-3-opus-20240229"
