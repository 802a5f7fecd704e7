export function watch(cb, v) {
  // unrelated work
  return new Promise((ok) => setTimeout(() => { cb(v); ok(); }, 1));
}
