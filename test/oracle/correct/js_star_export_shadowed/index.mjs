export const model = "claude-opus-5";
export * from "./legacy.mjs";
