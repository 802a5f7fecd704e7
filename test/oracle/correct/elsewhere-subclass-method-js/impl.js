import { Base } from "./base.js";
export class Agent extends Base {
  setup() {
    this.items.push("advisor-tool-2026-03-01");
  }
}
