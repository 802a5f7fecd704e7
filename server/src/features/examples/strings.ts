/** Sample strings for a format or a pattern. */
import { matches } from "../../json-schema/validation/patterns";

const BY_FORMAT: ReadonlyMap<unknown, string> = new Map([
  ["date-time", "2026-01-15T09:30:00Z"],
  ["date", "2026-01-15"],
  ["time", "09:30:00Z"],
  ["duration", "PT30M"],
  ["email", "name@example.com"],
  ["hostname", "example.com"],
  ["uri", "https://example.com"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uuid", "3f2b8c1e-5d4a-4b7e-9c60-1a2b3c4d5e6f"],
]);

/** A group's opening, or else an atom with its quantifier. */
const TOKENS = /\(\?:|(\[(?:\\.|[^\]\\])*\]?|\\.|.)(?:\{(\d+)[\d,]*\}|([*?+]))?\??/gs;

const CANDIDATES = [..."aA1bcdefghijklmnopqrstuvwxyzBCDEFGHIJKLMNOPQRSTUVWXYZ023456789_-. "];

export const MAX_SAMPLE_LENGTH = 200;

export function stringOfFormat(format: unknown): string | undefined {
  return BY_FORMAT.get(format);
}

/** A best effort, which takes the first alternative and the fewest repeats. */
export function stringOfPattern(pattern: string): string {
  const groups: string[] = [];
  let text = "";
  let skipped = 0;
  for (const [, atom = "(", least, quantifier] of pattern.slice(0, MAX_SAMPLE_LENGTH * 5).matchAll(TOKENS)) {
    const times = Math.min(Number(least ?? (quantifier === "*" || quantifier === "?" ? 0 : 1)), MAX_SAMPLE_LENGTH);
    if (skipped > 0) skipped += atom === "(" ? 1 : atom === ")" ? -1 : 0;
    if (skipped > 0 || atom === "^" || atom === "$") continue;
    if (atom === "|") skipped = 1;
    else if (atom === ")") text = (groups.pop() ?? "") + text.slice(0, MAX_SAMPLE_LENGTH).repeat(times);
    else if (atom !== "(") text += characterOf(atom).repeat(times);
    else {
      groups.push(text);
      text = "";
    }
  }
  return text.slice(0, MAX_SAMPLE_LENGTH);
}

function characterOf(atom: string): string {
  if (!/^(?:\[.*\]|\\[dws]|\.)$/is.test(atom)) return atom.slice(-1);
  return CANDIDATES.find((candidate) => matches(atom, candidate)) ?? atom.charAt(1);
}
