import state
state.MODEL = "claude-opus-5"
from state import NATIVE_BACKEND
state.MODEL = "claude-3-opus-20240229"
