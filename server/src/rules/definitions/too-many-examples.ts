import { keyAt } from "../../values/read";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";
import { examplesOf } from "./schema/examples";
import { firstExcess } from "./schema/excess";

const input_schema = { type: "object", properties: { days: { type: "integer" } } };

export const tooManyExamples: Rule = {
  id: "too-many-examples",
  severity: "hint",
  scope: "entry",
  docs: {
    summary: "A tool has more than 5 examples.",
    details:
      "The API sets no limit, but each example costs tokens in every request. A few that range from minimal to full are enough.",
    bad: example([
      customTool("get_forecast", { input_schema, input_examples: [1, 2, 3, 4, 5, 6].map((days) => ({ days })) }),
    ]),
    good: example([customTool("get_forecast", { input_schema, input_examples: [{}, { days: 7 }] })]),
  },
  check({ request, catalog, report }) {
    const { advisedMost, source } = catalog.constraints.examples;
    for (const tool of request.entries) {
      const excess = firstExcess(examplesOf(tool, catalog), advisedMost);
      if (!excess) continue;
      report({
        at: keyAt(tool.object, "input_examples"),
        when: excess.when,
        message: `This tool has ${excess.count} examples, and each costs tokens. Keep up to ${advisedMost} that show different ways to call it.`,
        url: catalog.url(source),
      });
      return;
    }
  },
};
