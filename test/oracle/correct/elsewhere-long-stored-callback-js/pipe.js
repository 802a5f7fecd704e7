export class Pipeline {
  steps = [];
  use(f) { this.steps.push(f); return this; }
  async run(ctx) {
    // unrelated work
    for (const s of this.steps) await s(ctx);
  }
}
