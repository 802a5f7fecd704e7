import { createHash } from "node:crypto";

/** Choices that depend on the seed alone. */
export function randomOf(seed: number) {
  let draws = 0;
  const next = () => createHash("sha1").update(`${seed}:${draws++}`).digest().readUInt32BE() / 2 ** 32;
  const below = (limit: number) => Math.floor(next() * limit);
  return {
    below,
    chance: (share: number) => next() < share,
    pick: <T>(items: readonly T[]) => items[below(items.length)],
  };
}
