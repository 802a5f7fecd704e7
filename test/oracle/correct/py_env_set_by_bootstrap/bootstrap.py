import os
os.environ.setdefault("A", "1")
