import { CONSTRAINTS } from "../../catalog/definition-constraints";
import type { Fix } from "../../fixes/fix";
import { get } from "../../values/read";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { type Excess, firstExcess } from "./schema/excess";
import { COUNTED_KINDS, type Counted, countsIn } from "./strict/counts";
import { manyProperties, strictTool } from "./strict/examples";
import { onEarlierModel } from "./strict/models";
import { turnStrictOff } from "./strict/schemas";

const { limits, source } = CONSTRAINTS.strict;

const ADVICE = { optionalProperties: "Make some of them required", unions: "Give some of them a single type" };

export const strictLimit: Rule = {
  id: "strict-limit",
  severity: "error",
  scope: "request",
  docs: {
    summary: "A request's strict schemas are over one of the limits on their number and size.",
    details: `A request takes ${limits.tools} strict tools. Together with the output format they may have ${limits.optionalProperties} optional properties and ${limits.unions} unions, nested ones included. It is not known whether the limits hold on the 5.6 models, so there this is information. Where the source does not show the model, it is a warning.`,
    bad: example([strictTool(manyProperties(limits.optionalProperties + 1), [])]),
    good: example([strictTool(manyProperties(2), [])]),
  },
  check(context) {
    const counts = countsIn(context.request);
    const tools = counts.flatMap(({ schema }) =>
      schema ? [{ schema, at: get(schema.holder, "strict").at, when: schema.when }] : [],
    );
    const excess = firstExcess(tools, limits.tools);
    if (excess) {
      const surplus = tools.slice(tools.indexOf(excess.thing)).flatMap(({ schema }) => turnStrictOff(schema));
      const fixes = surplus.slice(0, 1).map((fix) => ({
        ...fix,
        title: "Remove `strict` from this tool and the later ones",
        changes: surplus.flatMap(({ changes }) => changes),
      }));
      reportExcess(
        context,
        excess,
        limits.tools,
        "strict tools",
        "Keep `strict` for the tools that need it most.",
        fixes,
      );
    }
    for (const [kind, noun] of COUNTED_KINDS) {
      const over = firstExcess(
        counts.flatMap((one) => one[kind]),
        limits[kind],
      );
      if (over)
        reportExcess(
          context,
          over,
          limits[kind],
          `${noun} in its strict schemas`,
          `${ADVICE[kind]}, or remove \`strict\` from a tool.`,
          [],
        );
    }
  },
};

function reportExcess(
  context: RuleContext,
  { thing, count, when }: Excess<Counted>,
  limit: number,
  noun: string,
  advice: string,
  fixes: readonly Fix[],
): void {
  const earlier = onEarlierModel(context, when, "error");
  const effect = earlier
    ? `${earlier.model.label} refuses more than ${limit}`
    : `models before 5.6 refuse more than ${limit}. The limit of later ones is not known`;
  context.report({
    at: thing.at,
    when,
    severity: earlier?.severity ?? (context.request.models.length === 0 ? "warning" : "information"),
    message: `The request has ${count} ${noun}, and ${effect}. ${advice}${earlier?.caveat ?? ""}`,
    url: context.catalog.url(source),
    related: earlier?.related,
    fixes,
  });
}
