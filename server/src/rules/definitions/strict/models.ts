/** Strict mode has two generations: the later models are those that refuse keywords outside JSON Schema. */
import type { Catalog, ModelSpec } from "../../../catalog/types";
import type { Context } from "../../../requests/context";
import { judgeModels, type ModelVerdict } from "../../../requests/verdicts";
import type { Guard } from "../../../values/guard";
import { get, proven, provenMembers } from "../../../values/read";
import type { Severity } from "../../../values/severity";

export interface Generation extends Pick<ModelVerdict, "severity" | "caveat" | "related"> {
  readonly model: ModelSpec;
  readonly when: Guard;
}

/** A later model that the request provably names, as its model or among its `fallbacks`. */
export function onLaterModel(context: Context, when: Guard, severity: Severity): Generation | undefined {
  const own = onOwnModel(context, when, severity, "no");
  const fallback = laterFallback(context, when, severity);
  return own?.severity === severity ? own : (fallback ?? own);
}

/** An earlier model. A later one among the `fallbacks` puts the whole request under the later rules. */
export function onEarlierModel(context: Context, when: Guard, severity: Severity): Generation | undefined {
  return laterFallback(context, when, severity) ? undefined : onOwnModel(context, when, severity, "yes");
}

function onOwnModel(
  { request, catalog }: Context,
  when: Guard,
  severity: Severity,
  status: string,
): Generation | undefined {
  const verdict = judgeModels(request, when, (model) => (leniency(model, catalog) === status ? severity : undefined));
  return verdict && { ...verdict, model: verdict.model.spec, when };
}

function laterFallback({ request, catalog }: Context, given: Guard, severity: Severity): Generation | undefined {
  for (const member of request.exact ? provenMembers(get(request.body, "fallbacks"), given) : []) {
    for (const { value, when } of proven("string", get(member.value, "model"), member.when)) {
      const model = catalog.matchModel(value.value)?.spec;
      if (!model || leniency(model, catalog) !== "no") continue;
      const related = [{ at: value.at, message: "The fallback model" }];
      return { model, when, severity, caveat: " A model in `fallbacks` counts too.", related };
    }
  }
  return undefined;
}

function leniency(model: ModelSpec, catalog: Catalog): string {
  return catalog.featureOnModel("nonstandard_strict_keywords", model).status;
}
