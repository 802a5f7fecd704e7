import type { Feature } from "../../catalog/types";
import type { Fix } from "../../fixes/fix";
import { removeKey } from "../../fixes/plain";
import { featureModelRefusal } from "../../requests/features";
import { judgeModels } from "../../requests/verdicts";
import { compatible, type Guard } from "../../values/guard";
import { whenGiven } from "../../values/proof";
import { get, keyAt, proven } from "../../values/read";
import type { ObjectValue, StringValue } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";

interface Thinking {
  readonly object: ObjectValue;
  readonly type: StringValue;
  readonly when: Guard;
}

/** By `thinking.type`. */
const MODES: ReadonlyMap<string, { readonly feature: Feature; readonly advice: string }> = new Map([
  ["enabled", { feature: "manual_thinking", advice: "Use `adaptive`, and set the depth with `output_config.effort`." }],
  [
    "adaptive",
    { feature: "adaptive_thinking", advice: "Use `enabled` with `budget_tokens`, or leave `thinking` out." },
  ],
  [
    "disabled",
    { feature: "disabled_thinking", advice: "Leave `thinking` out, and lower `output_config.effort` instead." },
  ],
  ["between_tools", { feature: "thinking_between_tools", advice: "Leave `thinking` out." }],
]);

export const invalidThinking: Rule = {
  id: "invalid-thinking",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "The model does not take this `thinking` setting.",
    details:
      "A fixed budget ends with generation 4.6, and `adaptive` begins with it. The newest models cannot turn thinking off, and some can only up to effort `high`. A budget is at least 1024 and, without interleaved thinking, less than `max_tokens`.",
    bad: example([], { max_tokens: 4096, thinking: { type: "enabled", budget_tokens: 2048 } }),
    good: example([], { max_tokens: 4096, thinking: { type: "adaptive" } }),
  },
  check(context) {
    for (const { value: object, when: given } of proven("object", get(context.request.body, "thinking"))) {
      for (const { value: type, when } of proven("string", get(object, "type"), given)) {
        const thinking = { object, type, when };
        if (checkMode(context, thinking)) continue;
        if (type.value === "enabled") checkBudget(context, thinking);
        if (type.value === "between_tools") checkAlone(context, thinking);
      }
    }
  },
};

/** Whether the mode is refused. */
function checkMode(context: RuleContext, thinking: Thinking): boolean {
  const { type, when } = thinking;
  const mode = MODES.get(type.value);
  if (!mode) return false;
  const verdict = featureModelRefusal(context, { feature: mode.feature, when });
  if (!verdict) return checkEffort(context, thinking, mode.feature);
  context.report({
    at: type.at,
    when,
    severity: verdict.severity,
    message: `${verdict.model.spec.label} does not take thinking of type ${code(type.value)}, so ${refusal(verdict.severity)}. ${mode.advice}${verdict.caveat}`,
    url: verdict.support.url ?? context.catalog.url("thinking"),
    related: verdict.related,
    fixes: () => repairs(context, thinking),
  });
  return true;
}

/** A mode that a model takes only with limits is refused at the high efforts. */
function checkEffort(
  { request, catalog, report }: RuleContext,
  { type, when: given }: Thinking,
  feature: Feature,
): boolean {
  const { highEfforts, source } = catalog.constraints.thinking;
  for (const { value: effort, when } of proven("string", get(request.body, "output_config", "effort"), given)) {
    const verdict =
      highEfforts.includes(effort.value) &&
      judgeModels(request, when, (model) =>
        catalog.featureOnModel(feature, model).status === "degraded" ? "error" : undefined,
      );
    if (!verdict) continue;
    report({
      at: type.at,
      when,
      severity: verdict.severity,
      message: `${verdict.model.spec.label} does not take thinking of type ${code(type.value)} at effort ${code(effort.value)}, so ${refusal(verdict.severity)}. Lower the effort to \`high\`, or leave \`thinking\` out.${verdict.caveat}`,
      url: catalog.url(source),
      related: [{ at: effort.at, message: "The effort" }, ...verdict.related],
    });
    return true;
  }
  return false;
}

function checkBudget({ request, catalog, report }: RuleContext, { object, when: given }: Thinking): void {
  const { leastBudget, interleavedBeta } = catalog.constraints.thinking;
  const { betas } = request;
  const url = catalog.url("extended-thinking");
  for (const { value: budget, when } of proven("number", get(object, "budget_tokens"), given)) {
    if (budget.value < leastBudget) {
      report({
        at: budget.at,
        when,
        message: `A thinking budget must be at least ${leastBudget}, so ${refusal()}.`,
        url,
      });
      continue;
    }
    // With interleaved thinking the budget is for the whole turn.
    if (
      betas.sight !== "complete" ||
      betas.sent.some((beta) => beta.name === interleavedBeta && compatible(beta.when, when))
    )
      continue;
    const limit = proven("number", get(request.body, "max_tokens"), when).find(
      ({ value }) => value.value <= budget.value,
    );
    if (!limit) continue;
    report({
      at: budget.at,
      when: limit.when,
      message: `The thinking budget must be less than \`max_tokens\`, which is ${limit.value.value}, so ${refusal()}. Raise \`max_tokens\`, or lower the budget.`,
      url,
      related: [{ at: limit.value.at, message: "`max_tokens`" }],
    });
  }
}

function checkAlone({ catalog, report }: RuleContext, { object, when: given }: Thinking): void {
  for (const key of object.fields.keys()) {
    const when = key !== "type" && whenGiven(object, key, given);
    if (!when) continue;
    report({
      at: keyAt(object, key),
      when,
      message: `Thinking of type \`between_tools\` takes no other key, so ${refusal()}. Remove ${code(key)}.`,
      url: catalog.url(catalog.constraints.thinking.source),
    });
  }
}

function repairs({ request: { body } }: RuleContext, { object, type }: Thinking): Fix[] {
  if (type.value === "adaptive") return [];
  if (type.value === "enabled") {
    const caveat = "Thinking is now adaptive, and has no budget. Set its depth with `output_config.effort`.";
    const changes = [
      { op: "replace", target: type, value: "adaptive" },
      { op: "unset", object, key: "budget_tokens" },
    ] as const;
    return get(object, "type") === type ? [{ title: "Use adaptive thinking", changes, caveat }] : [];
  }
  const caveat =
    "Without `thinking` the model may think, and that counts toward `max_tokens`. Lower `output_config.effort` to keep it short.";
  return get(body, "thinking", "type") === type ? [removeKey(body, "thinking", caveat)] : [];
}
