MODEL = "claude-opus-5"
import second
MODEL = "claude-3-opus-20240229"
