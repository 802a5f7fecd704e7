import type { ModelSpec } from "../../catalog/types";
import type { Fix } from "../../fixes/fix";
import { setKey, useText } from "../../fixes/plain";
import { toolsOf } from "../../requests/declared-tools";
import { type BuiltinTool, isBuiltin } from "../../requests/request";
import { isRefused } from "../../requests/tool-refusal";
import { judgeModels, modelsFor, severityOfSupport } from "../../requests/verdicts";
import { firstBeside } from "../../values/proof";
import { get, proven } from "../../values/read";
import type { Option, StringValue } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

const BETAS = { betas: ["advisor-tool-2026-03-01"] };

export const invalidAdvisor: Rule = {
  id: "invalid-advisor",
  severity: "error",
  scope: "entry",
  fix: "unsafe",
  docs: {
    summary: "The advisor's model or token limit does not suit the request.",
    details:
      "Each model takes only certain advisors, at least as capable as itself; pairs that the docs do not cover are left alone. Beside the wait tool the advisor must support async tools too. Its `max_tokens` is at least 1024.",
    bad: example([builtin("advisor_20260301", "advisor", { model: "claude-sonnet-4-6" })], BETAS),
    good: example([builtin("advisor_20260301", "advisor", { model: "claude-opus-5" })], BETAS),
  },
  check(context) {
    for (const tool of toolsOf(context, "advisor").filter(isBuiltin)) {
      checkTokens(context, tool);
      if (isRefused(context, tool)) continue;
      for (const written of proven("string", get(tool.object, "model"), tool.when)) {
        const advisor = context.catalog.matchModel(written.value.value)?.spec;
        if (advisor) checkModel(context, written, advisor);
      }
    }
  },
};

function checkTokens({ catalog, report }: RuleContext, { object, when: present }: BuiltinTool): void {
  const { min, source } = catalog.constraints.advisorTokens;
  for (const { value, when } of proven("number", get(object, "max_tokens"), present)) {
    if (value.value >= min) continue;
    report({
      at: value.at,
      when,
      severity: "warning",
      message: `The advisor's \`max_tokens\` must be at least ${min}, so ${refusal("warning")}.`,
      url: catalog.url(source),
      fixes: [setKey(object, "max_tokens", min, "Each piece of advice may then cost more.")],
    });
  }
}

function checkModel(context: RuleContext, written: Option<StringValue>, advisor: ModelSpec): void {
  const { request, catalog, report } = context;
  const { value, when } = written;
  const wait = request.exact ? firstBeside(toolsOf(context, "wait").filter(isBuiltin), when) : undefined;
  const verdict = judgeModels(request, when, (model) => severityOfSupport(catalog.advisorPair(model, advisor)));
  const fixes = otherAdvisor(context, written, wait !== undefined);
  if (verdict) {
    report({
      at: value.at,
      when,
      severity: verdict.severity,
      message: `${verdict.model.spec.label} does not take ${advisor.label} as its advisor, so ${refusal()}. Use a more capable advisor.${verdict.caveat}`,
      url: catalog.url("advisor"),
      related: verdict.related,
      fixes,
    });
  } else if (wait && !isRefused(context, wait) && catalog.featureOnModel("async_tools", advisor).status === "no") {
    report({
      at: value.at,
      when: wait.when,
      message: `${advisor.label} has no async tools and cannot advise beside the wait tool, so ${refusal()}. Use a newer advisor.`,
      url: catalog.url("async"),
      related: [{ at: wait.at, message: "The wait tool" }],
      fixes,
    });
  }
}

/** The newest advisor that suits every model of the request. */
function otherAdvisor(
  { request, catalog, today }: RuleContext,
  { value, when }: Option<StringValue>,
  needsAsync: boolean,
): Fix[] {
  const executors = modelsFor(request, when);
  const target = catalog.models.find(
    (model) =>
      !model.restricted &&
      catalog.lifecycle(model, "claude_api", today).state === "active" &&
      executors.every(({ spec }) => catalog.advisorPair(spec, model).status === "yes") &&
      (!needsAsync || catalog.featureOnModel("async_tools", model).status === "yes"),
  );
  return target ? [useText(value, target.id, `Advice is then billed at the price of ${target.label}.`)] : [];
}
