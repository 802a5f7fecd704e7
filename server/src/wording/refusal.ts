import type { Severity } from "../values/severity";

/** A "did you mean" compares one name with all others, so only the first findings of a rule get one. */
export const MAX_SUGGESTIONS = 20;

export function refusal(severity: Severity = "error"): string {
  return `the API will ${severity === "error" ? "" : "probably "}refuse the request`;
}
