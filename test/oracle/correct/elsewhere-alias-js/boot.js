import { conf } from "./state.js";
export function boot(x) {
  const { items } = conf;
  items.push(x);
}
