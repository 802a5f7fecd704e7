import settings
SAVED = settings.MODEL
