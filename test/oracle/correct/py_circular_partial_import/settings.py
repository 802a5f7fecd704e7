MODEL = "claude-opus-5"
import snapshot
MODEL = "claude-3-opus-20240229"
MODEL = snapshot.SAVED
