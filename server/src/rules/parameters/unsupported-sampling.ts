import type { Fix } from "../../fixes/fix";
import { featureModelRefusal } from "../../requests/features";
import type { Guard } from "../../values/guard";
import { firstBeside } from "../../values/proof";
import { get, isMissing, keyAt, proven, provenOptions } from "../../values/read";
import type { Change, Definite, ObjectValue } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code, listOf } from "../../wording/words";
import { example } from "../examples";
import type { Report, Rule, RuleContext } from "../rule";

interface Setting {
  readonly key: string;
  readonly value: Definite;
  readonly when: Guard;
}

type Ranges = Readonly<Record<string, { readonly least: number; readonly most: number } | undefined>>;

interface Problem extends Omit<Report, "at"> {
  /** The first that is refused. */
  readonly setting: Setting;
}

export const unsupportedSampling: Rule = {
  id: "unsupported-sampling",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "The request sets `temperature`, `top_p` or `top_k` where that is refused.",
    details:
      "From generation 4.7 on, only the defaults are taken; a value that the source does not show is information. API version 2026-10-21 refuses all three on every model. It counts only where the request names it or the project's SDK release sends it (TypeScript from 1.0, Python from 2.0). Earlier models take `temperature` or `top_p` but not both, and little of either beside thinking.",
    bad: example([], { temperature: 0.2 }),
    good: example([]),
  },
  check(context) {
    const { request, catalog, report } = context;
    const settings = catalog.constraints.sampling.keys
      .filter((key) => request.body.fields.has(key))
      .flatMap((key) => provenOptions(get(request.body, key)).map((option) => ({ key, ...option })))
      .filter(({ value }) => !isMissing(value));
    if (settings.length === 0) return;
    const known = settings.filter(({ value }) => value.kind === "number");
    const changed = known.filter((setting) => !isWithin(setting, catalog.constraints.sampling.defaults));
    const unknown = settings.filter(({ value }) => value.kind === "unknown");
    const problem =
      onModel(context, changed, settings) ??
      onVersion(context, known) ??
      besideThinking(context, known) ??
      inCombination(context, known) ??
      onModel(context, unknown, settings);
    if (!problem) return;
    const { setting, ...rest } = problem;
    report({ when: setting.when, ...rest, at: keyAt(request.body, setting.key) });
  },
};

function onModel(context: RuleContext, suspects: readonly Setting[], all: readonly Setting[]): Problem | undefined {
  for (const setting of suspects) {
    const verdict = featureModelRefusal(context, { feature: "sampling_parameters", when: setting.when });
    if (!verdict) continue;
    const keys = keysOf(all);
    const isShown = setting.value.kind !== "unknown";
    const effect = isShown ? `so ${refusal(verdict.severity)}` : "and refuses any other value";
    return {
      setting,
      severity: isShown ? verdict.severity : "information",
      message: `${verdict.model.spec.label} takes only the default ${listOf(keys)}, ${effect}. Remove ${keys.length > 1 ? "them" : "it"}.${verdict.caveat}`,
      url: verdict.support.url ?? context.catalog.url("migration"),
      related: verdict.related,
      fixes: removal(context.request.body, keys),
    };
  }
  return undefined;
}

function onVersion({ request, catalog }: RuleContext, settings: readonly Setting[]): Problem | undefined {
  const { current, source } = catalog.constraints.apiVersion;
  const [setting] = settings;
  if (!setting || request.apiVersion() !== current) return undefined;
  const keys = keysOf(settings);
  // The project's manifest names a release, but a client may still be told to send another version.
  const isImplied = request.via === "sdk";
  const severity = isImplied ? "warning" : "error";
  return {
    setting,
    severity,
    message: `API version ${current}${isImplied ? ", which the project's SDK release sends," : ""} has no ${listOf(keys, "or")}, so ${refusal(severity)}. Remove ${keys.length > 1 ? "them" : "it"}.`,
    url: catalog.url(source),
    fixes: removal(request.body, keys),
  };
}

function besideThinking({ request, catalog }: RuleContext, settings: readonly Setting[]): Problem | undefined {
  const modes = proven("string", get(request.body, "thinking", "type"));
  const thinking = modes.filter(({ value }) => value.value === "enabled" || value.value === "adaptive");
  for (const setting of settings.filter((one) => !isWithin(one, catalog.constraints.sampling.besideThinking))) {
    const mode = firstBeside(thinking, setting.when);
    if (!mode) continue;
    return {
      setting,
      when: mode.when,
      message: `Thinking rules out this ${code(setting.key)}, so ${refusal()}. Remove it.`,
      url: catalog.url("thinking"),
      related: [{ at: mode.value.at, message: "Turns thinking on" }],
      fixes: removal(request.body, [setting.key]),
    };
  }
  return undefined;
}

function inCombination(context: RuleContext, settings: readonly Setting[]): Problem | undefined {
  const temperatures = settings.filter(({ key }) => key === "temperature");
  for (const setting of settings.filter(({ key }) => key === "top_p")) {
    const when = firstBeside(temperatures, setting.when)?.when;
    const verdict = when && featureModelRefusal(context, { feature: "temperature_with_top_p", when });
    if (!verdict) continue;
    return {
      setting,
      when,
      severity: verdict.severity,
      message: `${verdict.model.spec.label} takes \`temperature\` or \`top_p\` but not both, so ${refusal(verdict.severity)}. Keep one.${verdict.caveat}`,
      url: verdict.support.url ?? context.catalog.url("migration"),
      related: verdict.related,
    };
  }
  return undefined;
}

function isWithin({ key, value }: Setting, ranges: Ranges): boolean {
  const range = ranges[key];
  return range !== undefined && value.kind === "number" && value.value >= range.least && value.value <= range.most;
}

function keysOf(settings: readonly Setting[]): string[] {
  return [...new Set(settings.map(({ key }) => key))];
}

function removal(object: ObjectValue, keys: readonly string[]): Fix[] {
  const changes = keys.map((key): Change => ({ op: "unset", object, key }));
  const caveat = `Without ${listOf(keys)}, replies may vary more than they did. Nothing replaces ${keys.length > 1 ? "them" : "it"}, so steer with the prompt.`;
  return [{ title: `Remove ${listOf(keys)}`, changes, caveat }];
}
