import { tools } from "./state.js";
export function boot() {
  tools.forEach((t) => { t.name = t.name.replace(".", "_"); });
}
