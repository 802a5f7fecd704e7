const MAX_ENTRIES = 2048;
const MAX_KEY_LENGTH = 4096;

/** Remembers results by content. When it is full, it starts afresh. */
export class Memo<Result> {
  private readonly results = new Map<string, Result>();

  peek(key: string): Result | undefined {
    return this.results.get(key);
  }

  get(key: string, compute: () => Result): Result {
    if (this.results.has(key)) return this.results.get(key) as Result;
    const result = compute();
    if (this.results.size >= MAX_ENTRIES) this.results.clear();
    // A key that is a slice of a file's text would keep the whole text alive.
    if (key.length <= MAX_KEY_LENGTH) this.results.set(structuredClone(key), result);
    return result;
  }
}

/** What `store` has for `key`. The first time, it is computed and kept. */
export function getOrCompute<Key extends object, Result>(
  store: WeakMap<Key, Result>,
  key: Key,
  compute: () => NoInfer<Result>,
): Result {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Result;
  const result = compute();
  store.set(key, result);
  return result;
}

/** The same for a key that is no object. */
export function getOrAdd<Key, Result>(store: Map<Key, Result>, key: Key, compute: () => NoInfer<Result>): Result {
  const known = store.get(key);
  if (known !== undefined || store.has(key)) return known as Result;
  const result = compute();
  store.set(key, result);
  return result;
}
