export const cfg = { model: "claude-3-opus-20240229" };
