// A library that programs run with and that Toolvet never sees.
export const append = (list, item) => list.push(item);
export const extend = ({ target, items }) => target.push(...items);
export const keepFirst = (list) => list.splice(1);
export const assign = (target, key, value) => Reflect.set(target, key, value);
export const merge = (target, source) => Object.assign(target, source);
export const watch = (target) => ({ set: (key, value) => assign(target, key, value) });
export const last = (...values) => values.at(-1);
export const returning = (value) => () => () => value;
export const call = (work) => work();
export const items = (one, two) => Array((process.env[one] ? 1 : 0) + (process.env[two] ? 2 : 0)).fill(0);

export function abort() {
  throw new Error("aborted");
}

export function failIf(name) {
  if (process.env[name]) abort();
}

export function emitter() {
  const listeners = [];
  return { on: (listener) => listeners.push(listener), emit: () => listeners.map(call) };
}
