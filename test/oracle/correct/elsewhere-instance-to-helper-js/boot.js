export function tune(a, v) {
  // unrelated work
  a.value = v;
}
