/** The one replacement that turns a text into another: all between their common start and their common end. */
export function differenceBetween(before: string, after: string): { start: number; oldEnd: number; newEnd: number } {
  const shorter = Math.min(before.length, after.length);
  // Comparing slices is left to the engine, and is many times faster than a loop over characters.
  const start = longest(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  const ending = (text: string, from: number, to: number): string => text.slice(text.length - to, text.length - from);
  const tail = longest(shorter - start, (from, to) => ending(before, from, to) === ending(after, from, to));
  return { start, oldEnd: before.length - tail, newEnd: after.length - tail };
}

/** The greatest length up to `limit` over which two texts agree. */
function longest(limit: number, agree: (from: number, to: number) => boolean): number {
  let length = 0;
  // Shifts keep these small integers. One float added to a span would change the layout of every span.
  for (let step = 1 << (31 - Math.clz32(limit)); step >= 1; step >>= 1)
    if (length + step <= limit && agree(length, length + step)) length += step;
  return length;
}
