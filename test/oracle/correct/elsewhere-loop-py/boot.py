from state import TOOLS
def boot():
    for t in TOOLS:
        t["name"] = t["name"].replace(".", "_")
