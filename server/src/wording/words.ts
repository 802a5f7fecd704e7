import { distance } from "fastest-levenshtein";

const MAX_QUOTED_LENGTH = 80;

/** Quotes a name or a value in a message. Users' text is shortened and kept to one line. */
export function code(text: string): string {
  const line = text
    .slice(0, MAX_QUOTED_LENGTH)
    .replace(/[\p{Cc}\p{Zl}\p{Zp}]/gu, " ")
    .replaceAll("`", "'");
  return `\`${line}${text.length > MAX_QUOTED_LENGTH ? "…" : ""}\``;
}

export function listOf(texts: readonly string[], conjunction: "and" | "or" = "and"): string {
  const quoted = texts.map(code);
  return quoted.length < 2 ? quoted.join("") : `${quoted.slice(0, -1).join(", ")} ${conjunction} ${quoted.at(-1)}`;
}

/** The candidate that `word` is most likely a slip for, if any is near enough. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > 200) return undefined;
  const plain = (text: string): string => text.toLowerCase().replace(/[-_\s]/g, "");
  let best: string | undefined;
  let least = Math.max(1, Math.floor(word.length / 4)) + 1;
  for (const candidate of candidates) {
    const apart = distance(plain(word), plain(candidate));
    if (apart < least && !isOpposite(plain(word), plain(candidate))) [best, least] = [candidate, apart];
  }
  return best;
}

/** For menus and notifications, which show no markup. */
export function withoutTicks(message: string): string {
  return message.replaceAll("`", "");
}

/** Beginnings that turn a word round, each with what it stands against. */
const OPPOSITE_STARTS = [
  ["dis", "en"],
  ["min", "max"],
  ["ex", "in"],
  ...["dis", "un", "non", "not", "no"].map((negation) => [negation, ""]),
].flatMap(([one = "", other = ""]) => [[one, other] as const, [other, one] as const]);

/** They differ in such a beginning, and are more alike without it. */
function isOpposite(word: string, candidate: string): boolean {
  return OPPOSITE_STARTS.some(
    ([one, other]) =>
      word.startsWith(one) &&
      candidate.startsWith(other) &&
      distance(word.slice(one.length), candidate.slice(other.length)) + 1 < distance(word, candidate),
  );
}

/** Three digits are all that an estimate can claim. `Intl` would do the same, but takes 15 ms to load. */
export function roughly(count: number): string {
  return String(Number(count.toPrecision(3))).replace(/\B(?=(?:\d{3})+$)/g, ",");
}
