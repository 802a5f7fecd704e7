def tune(a, v):
    # unrelated work
    a.value = v
