/** Weighs a fact against every model and platform that a request may have. */
import type { Catalog, ModelSpec, PlatformId, Support } from "../catalog/types";
import { ANY_CAUSES, dependsOn } from "../values/causes";
import { optionsOf } from "../values/choice";
import { beyond, compatible, type Guard, isSpeculative, together } from "../values/guard";
import { isAtLeast, type Severity } from "../values/severity";
import { contains, type Related, type Span } from "../values/source";
import type { Value } from "../values/value";
import type { ModelOption, Request } from "./request";

export interface KnownModel extends ModelOption {
  readonly spec: ModelSpec;
}

export interface Verdict {
  readonly severity: Severity;
  /** It fails on the Claude API, but perhaps not on every platform that the request may go to. */
  readonly onlyOnClaudeApi: boolean;
}

export interface ModelVerdict extends Verdict {
  readonly model: KnownModel;
  /** Ends the message: says that the model is only a default, or that the platform is not shown. */
  readonly caveat: string;
  readonly related: readonly Related[];
}

/** The platforms that the request may go to where `when` holds, narrowed by how the model is spelled. */
export function platformsFor(request: Request, when: Guard, model?: ModelOption): readonly PlatformId[] {
  const options = request.platforms.filter(
    (option) => compatible(option.when, when) && compatible(option.when, model?.when ?? []),
  );
  const possible = [...new Set(options.flatMap((option) => option.value))];
  const spellings = model
    ? [model]
    : request.modelsComplete
      ? request.models.filter((one) => compatible(one.when, when))
      : [];
  const written = spellings.filter(
    (one) => one.certainty !== "declared" || !one.match.platforms.includes("claude_api"),
  );
  if (written.length === 0 || written.length < spellings.length) return possible;
  const spelled = possible.filter((platform) => written.some((one) => one.match.platforms.includes(platform)));
  return spelled.length > 0 ? spelled : possible;
}

/** What fails everywhere keeps its severity. What fails on the Claude API but not everywhere is a warning at most. */
export function judgePlatforms(
  platforms: readonly PlatformId[],
  test: (platform: PlatformId) => Severity | undefined,
): Verdict | undefined {
  const severities = platforms.map(test);
  const onClaudeApi = severities[platforms.indexOf("claude_api")];
  if (severities.length > 0 && severities.every((severity) => severity !== undefined)) {
    const severity = severities.reduce(milder);
    return { severity, onlyOnClaudeApi: onClaudeApi !== undefined && onClaudeApi !== severity };
  }
  return onClaudeApi && { severity: milder(onClaudeApi, "warning"), onlyOnClaudeApi: true };
}

/** The models that may be sent where `when` holds. None if the code picks that path by the model. */
export function modelsFor(request: Request, when: Guard): KnownModel[] {
  return request.models.flatMap((model) => {
    const { spec } = model.match;
    return spec && compatible(model.when, when) && !isPickedByModel(request, when, model) ? [{ ...model, spec }] : [];
  });
}

/** The gravest result of `test` among the models that provably meet `when`. */
export function judgeModels(
  request: Request,
  when: Guard,
  test: (model: ModelSpec, platform: PlatformId) => Severity | undefined,
): ModelVerdict | undefined {
  const verdicts = modelsFor(request, when).map((model) => {
    const verdict = judgePlatforms(platformsFor(request, when, model), (platform) => test(model.spec, platform));
    return verdict && describe(verdict, model);
  });
  const failing = verdicts.filter((verdict) => verdict !== undefined);
  const proven = failing.filter((verdict) => together(when, verdict.model.when));
  if (proven.length > 0)
    return proven.reduce((worst, next) => (isAtLeast(worst.severity, next.severity) ? worst : next));
  // Whichever way an independent condition goes, one of the models is sent.
  const failsOnAll =
    request.modelsComplete && !isSpeculative(when) && failing.length > 0 && failing.length === request.models.length;
  return failsOnAll
    ? failing.reduce((mildest, next) => (isAtLeast(next.severity, mildest.severity) ? mildest : next))
    : undefined;
}

export function severityOfSupport({ status }: Support): Severity | undefined {
  return status === "no" ? "error" : status === "unlisted" ? "warning" : undefined;
}

export function platformLabel(platforms: readonly PlatformId[], catalog: Catalog): string {
  return catalog.platforms
    .flatMap((platform) => (platforms.includes(platform.id) ? [platform.label] : []))
    .join(" or ");
}

export function relatedPlatform({ platformAt }: Request): Related[] | undefined {
  return platformAt && [{ at: platformAt, message: "Shows the platform" }];
}

export const DECLARED_CAVEAT = " That is the declared model.";
export const PLATFORM_CAVEAT = " That holds on the Claude API; the source does not show the platform.";

function describe(verdict: Verdict, model: KnownModel): ModelVerdict {
  const isDefault = model.certainty === "default";
  const source = isDefault
    ? " That model is only the default here."
    : model.certainty === "declared"
      ? DECLARED_CAVEAT
      : "";
  return {
    ...verdict,
    severity: isDefault ? milder(verdict.severity, "warning") : verdict.severity,
    model,
    caveat: source + (verdict.onlyOnClaudeApi ? PLATFORM_CAVEAT : ""),
    related: model.written ? [{ at: model.written.at, message: isDefault ? "The default model" : "The model" }] : [],
  };
}

function milder(one: Severity, other: Severity): Severity {
  return isAtLeast(one, other) ? other : one;
}

/**
 * A helper sends the request only if a test of the model passes, and the source does not show that model. What a caller
 * hands it may be meant for the branch of another vendor.
 */
export function mayBeForOtherVendor({ model, models, path, sentAt }: Request, { file, start }: Span): boolean {
  if (models.length > 0 || path.length === 0 || contains(sentAt, file, start)) return false;
  const lineage = lineageOf(model);
  return dependsOn(
    path.filter(({ causes }) => causes !== ANY_CAUSES),
    (value) => lineage.has(value),
  );
}

/** Code that picks something by a condition may well be picking it for the platform. */
export function mayBePickedByPlatform({ platformKnown, platforms }: Request, when: Guard): boolean {
  if (when.length === 0) return false;
  const isSettled = platformKnown && platforms.filter((option) => compatible(option.when, when)).length === 1;
  return !isSettled || isSpeculative(when);
}

/** A condition computed from the model may well keep this very model off the path. */
function isPickedByModel(request: Request, when: Guard, model: ModelOption): boolean {
  const own = beyond(when, model.when);
  if (own.length === 0 && request.path.length === 0) return false;
  const lineage = lineageOf(request.model);
  const isFromModel = (value: object): boolean => lineage.has(value);
  const isAboutModel = (value: object): boolean => isFromModel(value) || request.namesModel(value);
  // Code that is switched off, or that stands under a test of another model, still sends a model that it writes out.
  const path = request.path.filter(({ causes }) => model.certainty !== "known" || causes !== ANY_CAUSES);
  return dependsOn(own, isAboutModel) || dependsOn(path, model.certainty === "known" ? isFromModel : isAboutModel);
}

/** The model's value, and the objects that it was read from. */
function lineageOf(model: Value): Set<object> {
  const lineage = new Set<object>();
  for (const { value } of optionsOf(model)) {
    lineage.add(value);
    for (let link = value; link.kind === "unknown" && link.origin?.kind === "member"; link = link.origin.of)
      lineage.add(link.origin.of);
  }
  return lineage;
}
