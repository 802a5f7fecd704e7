import json
VALUE = "a.b"
def load(path):
    # unrelated work
    with open(path) as f:
        globals().update(json.load(f))
