export const Mix = (S: any) => class extends S { betas() { return ["advisor-tool-2026-03-01"]; } };
