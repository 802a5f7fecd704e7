import { get } from "../../values/read";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { type Excess, firstExcess } from "./schema/excess";
import { COUNTED_KINDS, type Counted, type Counts, countsIn } from "./strict/counts";
import { manyProperties, strictTool } from "./strict/examples";
import { onEarlierModel, onLaterModel } from "./strict/models";
import { turnStrictOff } from "./strict/schemas";

const ADVICE = { optionalProperties: "Make some of them required", unions: "Give some of them a single type" };

export const strictLimit: Rule = {
  id: "strict-limit",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A request's strict schemas are over one of the limits on their number and size.",
    details:
      "A request takes 20 strict tools, or 256 on the 5.6 models. Together with the output format they may have 24 optional properties and 16 unions, nested ones included. It is not known whether those two limits hold on the 5.6 models, so there this is information. Where the source does not show the model, it is a warning.",
    bad: example([strictTool(manyProperties(25), [])]),
    good: example([strictTool(manyProperties(2), [])]),
  },
  check(context) {
    const { limits } = context.catalog.constraints.strict;
    const counts = countsIn(context.request);
    checkToolCount(context, counts);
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
        );
    }
  },
};

function checkToolCount(context: RuleContext, counts: readonly Counts[]): void {
  const { request, catalog, report } = context;
  const { strict, laterModels } = catalog.constraints;
  const tools = counts.flatMap(({ schema }) =>
    schema.tool ? [{ schema, at: get(schema.holder, "strict").at, when: schema.when }] : [],
  );
  const beyondEarlier = firstExcess(tools, strict.limits.tools);
  if (!beyondEarlier) return;
  const earlier = onEarlierModel(context, beyondEarlier.when, "error");
  const isOnLater = !earlier && onLaterModel(context, beyondEarlier.when, "error") !== undefined;
  const excess = isOnLater ? firstExcess(tools, laterModels.strictTools) : beyondEarlier;
  if (!excess) return;
  const verdict = isOnLater ? onLaterModel(context, excess.when, "error") : earlier;
  const effect = verdict
    ? `${verdict.model.label} refuses more than ${isOnLater ? laterModels.strictTools : strict.limits.tools}`
    : `models before 5.6 refuse more than ${strict.limits.tools}`;
  const surplus = tools.slice(tools.indexOf(excess.thing)).flatMap(({ schema }) => turnStrictOff(schema));
  report({
    at: excess.thing.at,
    when: excess.when,
    severity: verdict?.severity ?? (request.models.length === 0 ? "warning" : "information"),
    message: `The request has ${excess.count} strict tools, and ${effect}. Keep \`strict\` for the tools that need it most.${verdict?.caveat ?? ""}`,
    url: catalog.url(strict.source),
    related: verdict?.related,
    fixes: surplus.slice(0, 1).map((fix) => ({
      ...fix,
      title: "Remove `strict` from this tool and the later ones",
      changes: surplus.flatMap(({ changes }) => changes),
    })),
  });
}

function reportExcess(
  context: RuleContext,
  { thing, count, when }: Excess<Counted>,
  limit: number,
  noun: string,
  advice: string,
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
    url: context.catalog.url(context.catalog.constraints.strict.source),
    related: earlier?.related,
  });
}
