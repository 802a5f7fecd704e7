MODEL = "claude-opus-5"
def use_archive():
    global MODEL
    MODEL = "claude-3-opus-20240229"
