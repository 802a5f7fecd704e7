import { app } from "./app.js";
export function boot(x) {
  app.services.items.push(x);
}
