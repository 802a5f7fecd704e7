import { example } from "../examples";
import type { Rule } from "../rule";
import { firstExcess } from "./schema/excess";
import { COUNTED_KINDS, countsIn } from "./strict/counts";
import { manyProperties, strictTool } from "./strict/examples";

export const strictTooComplex: Rule = {
  id: "strict-too-complex",
  severity: "information",
  scope: "request",
  docs: {
    summary: "One strict tool uses up a whole request's allowance of optional properties or unions.",
    details:
      "The API refuses schemas that are too complex to compile, and publishes no formula. A single tool at one of the limits has been refused, while the same total spread over many tools has passed.",
    bad: example([strictTool(manyProperties(24), [])]),
    good: example([strictTool(manyProperties(2), [])]),
  },
  check({ request, catalog, report }) {
    const { limits, source } = catalog.constraints.strict;
    const counts = countsIn(request);
    for (const [kind, noun] of COUNTED_KINDS) {
      // `strict-limit` has a request that is over the limit.
      if (
        firstExcess(
          counts.flatMap((one) => one[kind]),
          limits[kind],
        )
      )
        continue;
      for (const one of counts) {
        const full = firstExcess(one[kind], limits[kind] - 1);
        if (!full || !one.schema.tool) continue;
        report({
          at: one.schema.tool.at,
          when: full.when,
          message: `This strict tool has ${full.count} ${noun}, which the API may refuse as too complex to compile. Split it into smaller tools.`,
          url: catalog.url(source),
        });
        return;
      }
    }
  },
};
