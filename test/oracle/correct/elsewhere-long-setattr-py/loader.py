import config
def apply(overrides):
    # unrelated work
    for k, v in overrides.items():
        setattr(config, k, v)
