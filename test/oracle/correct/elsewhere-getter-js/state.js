const c = { value: "claude-3-opus-20240229" };
export const getConfig = () => c;
