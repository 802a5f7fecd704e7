from functools import lru_cache
class Settings:
    def __init__(self):
        self.value = "claude-3-opus-20240229"
@lru_cache
def get_settings():
    return Settings()
