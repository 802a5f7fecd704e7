import { getConfig } from "./state.js";
export function boot(v) {
  const c = getConfig();
  c.value = v;
}
