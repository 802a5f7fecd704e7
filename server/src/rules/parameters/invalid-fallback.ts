import type { ModelSpec } from "../../catalog/types";
import { toolsOf } from "../../requests/declared-tools";
import { judgeModels, severityOfSupport } from "../../requests/verdicts";
import { firstBeside } from "../../values/proof";
import { get, proven, provenMembers } from "../../values/read";
import type { Option, StringValue } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { listOf } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";

export const invalidFallback: Rule = {
  id: "invalid-fallback",
  severity: "error",
  scope: "request",
  docs: {
    summary: "A model in `fallbacks` does not suit the request.",
    details:
      "The newest models fall back only to certain others; pairs that the docs do not cover are left alone. Beside the wait tool each fallback must support async tools.",
    bad: example([], { model: "claude-opus-5-6", fallbacks: [{ model: "claude-sonnet-5" }] }),
    good: example([], { model: "claude-opus-5-6", fallbacks: [{ model: "claude-opus-5-5" }] }),
  },
  check(context) {
    for (const member of provenMembers(get(context.request.body, "fallbacks"))) {
      for (const written of proven("string", get(member.value, "model"), member.when)) {
        const fallback = context.catalog.matchModel(written.value.value)?.spec;
        if (fallback) checkFallback(context, written, fallback);
      }
    }
  },
};

function checkFallback(context: RuleContext, { value, when }: Option<StringValue>, fallback: ModelSpec): void {
  const { request, catalog, report } = context;
  const verdict = judgeModels(request, when, (model) => severityOfSupport(catalog.fallbackPair(model, fallback)));
  const wait = firstBeside(toolsOf(context, "wait"), when);
  if (verdict) {
    const { spec } = verdict.model;
    const taken = catalog.models.filter((other) => catalog.fallbackPair(spec, other).status === "yes");
    report({
      at: value.at,
      when,
      severity: verdict.severity,
      message: `${spec.label} does not fall back to ${fallback.label}, so ${refusal(verdict.severity)}. Use ${listOf(
        taken.map(({ id }) => id),
        "or",
      )}.${verdict.caveat}`,
      url: catalog.url("fallbacks"),
      related: verdict.related,
    });
  } else if (wait && catalog.featureOnModel("async_tools", fallback).status === "no") {
    report({
      at: value.at,
      when: wait.when,
      message: `${fallback.label} has no async tools and cannot be a fallback beside the wait tool, so ${refusal()}. Use a newer one.`,
      url: catalog.url("async"),
      related: [{ at: wait.at, message: "The wait tool" }],
    });
  }
}
