import { removeKey } from "../../fixes/plain";
import { type FeatureUse, featureModelRefusal, featurePlatformRefusal, featureUsesOf } from "../../requests/features";
import { platformLabel, platformsFor } from "../../requests/verdicts";
import type { Span } from "../../values/source";
import { refusal } from "../../wording/refusal";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";

export const unsupportedFeature: Rule = {
  id: "unsupported-feature",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "The model lacks a feature that the request uses.",
    details:
      "It covers effort and its levels, fast mode, a list of fallbacks, strict tools, system messages inside the conversation, MCP server names, a top-level `output_format`, the longest batch output and the API version. It is a warning where a list of supported models merely leaves the model out.",
    bad: example([], { model: "claude-sonnet-4-6", output_config: { effort: "xhigh" } }),
    good: example([], { model: "claude-sonnet-4-6", output_config: { effort: "high" } }),
  },
  check(context) {
    // A model with no effort at all lacks its levels too, and that is one mistake.
    const reported = new Set<Span>();
    for (const use of featureUsesOf(context)) if (!reported.has(use.at) && checkUse(context, use)) reported.add(use.at);
  },
};

function checkUse(context: RuleContext, use: FeatureUse): boolean {
  const { request, catalog, report } = context;
  const { feature, at, when, setting } = use;
  const verdict = featureModelRefusal(context, use);
  if (!verdict || featurePlatformRefusal(context, use)) return false;
  const { model, support, severity } = verdict;
  const isEverywhere = catalog.featureOnModel(feature, model.spec).status === support.status;
  const subject =
    model.spec.label + (isEverywhere ? "" : ` on ${platformLabel(platformsFor(request, when, model), catalog)}`);
  const label = catalog.featureLabel(feature);
  const problem = support.status === "no" ? `does not take ${label}` : `is not documented to take ${label}`;
  report({
    at,
    when,
    severity,
    message: `${subject} ${problem}, so ${refusal(severity)}. ${support.note ?? "Do without it, or use another model."}${verdict.caveat}`,
    url: support.url ?? catalog.url("features"),
    related: verdict.related,
    fixes: setting && [removeKey(setting.object, setting.key, `The request then does without ${label}.`)],
  });
  return true;
}
