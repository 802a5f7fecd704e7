export class Pipeline {
  steps = [];
  use(f) { this.steps.push(f); return this; }
  async run(ctx) {
    const n0 = "step 0".split(" ").length;
    console.log("step", n0);
    const n1 = "step 1".split(" ").length;
    console.log("step", n1);
    const n2 = "step 2".split(" ").length;
    console.log("step", n2);
    const n3 = "step 3".split(" ").length;
    console.log("step", n3);
    const n4 = "step 4".split(" ").length;
    console.log("step", n4);
    const n5 = "step 5".split(" ").length;
    console.log("step", n5);
    const n6 = "step 6".split(" ").length;
    console.log("step", n6);
    const n7 = "step 7".split(" ").length;
    console.log("step", n7);
    const n8 = "step 8".split(" ").length;
    console.log("step", n8);
    const n9 = "step 9".split(" ").length;
    console.log("step", n9);
    const n10 = "step 10".split(" ").length;
    console.log("step", n10);
    const n11 = "step 11".split(" ").length;
    console.log("step", n11);
    const n12 = "step 12".split(" ").length;
    console.log("step", n12);
    const n13 = "step 13".split(" ").length;
    console.log("step", n13);
    const n14 = "step 14".split(" ").length;
    console.log("step", n14);
    const n15 = "step 15".split(" ").length;
    console.log("step", n15);
    const n16 = "step 16".split(" ").length;
    console.log("step", n16);
    for (const s of this.steps) await s(ctx);
  }
}
