from state import CONF
def boot():
    xs = CONF["items"]
    xs.append("advisor-tool-2026-03-01")
