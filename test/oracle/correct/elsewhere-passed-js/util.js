export function add(xs, x) {
  xs.push(x);
}
