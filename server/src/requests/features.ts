/** The features that a request uses besides its tools' types, and whether its model and platform have them. */
import type { Feature, Support } from "../catalog/types";
import { ALWAYS, type Guard } from "../values/guard";
import { givenOptions, whenGiven, whenTrue } from "../values/proof";
import { get, keyAt, proven, provenMembers, provenOptions, textOf } from "../values/read";
import type { Span } from "../values/source";
import type { ObjectValue, Value } from "../values/value";
import { perRequest, type Subject } from "./context";
import { toolChangesOf } from "./conversation";
import { serversOf } from "./mcp-connector";
import { choicesOf, isForced } from "./tool-choice";
import {
  judgeModels,
  judgePlatforms,
  type ModelVerdict,
  mayBePickedByPlatform,
  platformsFor,
  severityOfSupport,
  type Verdict,
} from "./verdicts";

export interface FeatureUse {
  readonly feature: Feature;
  readonly at: Span;
  readonly when: Guard;
  /** The key whose removal ends the use. */
  readonly setting?: { readonly object: ObjectValue; readonly key: string };
}

export interface Refused {
  /** The cell behind the verdict. */
  readonly support: Support;
}

const PLAIN_NAME = /^[\w-]*$/;

export const featureUsesOf: (subject: Subject) => readonly FeatureUse[] = perRequest((subject) =>
  subject.request.exact
    ? [...settingUses(subject), ...toolUses(subject), ...conversationUses(subject), ...transportUses(subject)]
    : [],
);

export function featureModelRefusal(
  { request, catalog }: Subject,
  { feature, when }: Pick<FeatureUse, "feature" | "when">,
): (ModelVerdict & Refused) | undefined {
  const verdict = judgeModels(request, when, (model, platform) =>
    severityOfSupport(catalog.featureOnModel(feature, model, platform)),
  );
  if (!verdict) return undefined;
  const cells = platformsFor(request, when, verdict.model).map((platform) =>
    catalog.featureOnModel(feature, verdict.model.spec, platform),
  );
  const support = cells.find(severityOfSupport);
  return support && { ...verdict, support };
}

export function featurePlatformRefusal(
  { request, catalog }: Subject,
  { feature, when }: FeatureUse,
): (Verdict & Refused) | undefined {
  if (mayBePickedByPlatform(request, when)) return undefined;
  const platforms = platformsFor(request, when);
  const verdict = judgePlatforms(platforms, (platform) =>
    severityOfSupport(catalog.featureOnPlatform(feature, platform)),
  );
  const support = verdict && platforms.map((id) => catalog.featureOnPlatform(feature, id)).find(severityOfSupport);
  return support && { ...verdict, support };
}

function settingUses({ request: { body, via } }: Subject): FeatureUse[] {
  const use = (feature: Feature, object: ObjectValue, key: string, when: Guard): FeatureUse => ({
    feature,
    at: keyAt(object, key),
    when,
    setting: { object, key },
  });
  const efforts = proven("object", get(body, "output_config")).flatMap(({ value: config, when: given }) =>
    givenOptions(get(config, "effort"), given).flatMap(({ value, when }) => {
      const level = textOf(value);
      const own = level === "xhigh" || level === "max" ? [use(`effort_${level}`, config, "effort", when)] : [];
      return [use("effort", config, "effort", when), ...own];
    }),
  );
  return [
    ...efforts,
    ...whereText(get(body, "speed"), "fast").map((when) => use("fast_mode", body, "speed", when)),
    ...proven("list", get(body, "fallbacks"))
      .filter(({ value }) => value.items.length > 0)
      .map(({ when }) => use("fallback_list", body, "fallbacks", when)),
    ...proven("object", get(body, "thread")).map(
      ({ when }): FeatureUse => ({ feature: "threads", at: keyAt(body, "thread"), when }),
    ),
    // The SDKs move it to its new place themselves.
    ...(via === "sdk" ? [] : proven("object", get(body, "output_format"))).map(
      ({ when }): FeatureUse => ({ feature: "top_level_output_format", at: keyAt(body, "output_format"), when }),
    ),
  ];
}

function toolUses(subject: Subject): FeatureUse[] {
  const { request } = subject;
  const uses: FeatureUse[] = [];
  for (const { object, spec, when: present } of request.tools) {
    const strict = object.fields.has("strict") && whenTrue(object, "strict", present);
    // A framework decides for itself whether to send `strict`.
    if (strict && request.via !== "ai-sdk" && request.via !== "langchain")
      uses.push({
        feature: "strict_tools",
        at: keyAt(object, "strict"),
        when: strict,
        setting: { object, key: "strict" },
      });
    const pinned = spec?.family === "mcp" && whenGiven(object, "tools", present);
    if (pinned) uses.push({ feature: "pinned_mcp_tools", at: keyAt(object, "tools"), when: pinned });
  }
  for (const { object, name = "", when } of serversOf(subject).servers)
    if (!PLAIN_NAME.test(name)) uses.push({ feature: "any_mcp_server_name", at: get(object, "name").at, when });
  for (const choice of choicesOf(subject).filter(isForced)) {
    for (const { value, when } of provenOptions(get(request.body, "thinking", "type"), choice.when))
      if (value.kind === "absent" || textOf(value) === "adaptive")
        uses.push({ feature: "forced_choice_while_thinking", at: choice.type.at, when });
  }
  return uses;
}

function conversationUses(subject: Subject): FeatureUse[] {
  const systemMessages = provenMembers(get(subject.request.body, "messages")).flatMap(({ value, when }) => {
    const role = get(value, "role");
    return whereText(role, "system", when).map(
      (both): FeatureUse => ({ feature: "system_messages", at: role.at, when: both }),
    );
  });
  const changes = toolChangesOf(subject).map(({ object, when }): FeatureUse => {
    const tool = get(object, "tool", "type");
    return textOf(tool) === "tool_definition"
      ? { feature: "inline_tools", at: tool.at, when }
      : { feature: "tool_changes", at: get(object, "type").at, when };
  });
  return [...systemMessages.slice(0, 1), ...changes];
}

function transportUses({ request, catalog }: Subject): FeatureUse[] {
  const { apiVersion, longBatchOutput } = catalog.constraints;
  const uses = request.betas.sent.flatMap(({ name, written, when }): FeatureUse[] =>
    name === longBatchOutput.beta && written ? [{ feature: "long_batch_output", at: written.at, when }] : [],
  );
  const at = request.body.fields.get("model")?.keyAt ?? request.at;
  if (request.endpoint === "batch") uses.push({ feature: "batches", at, when: ALWAYS });
  // Looking up the SDK's release takes work, and every model of the Claude API takes every version.
  if (!platformsFor(request, ALWAYS).includes("claude_api") && request.apiVersion() === apiVersion.current)
    uses.push({ feature: "current_api_version", at, when: ALWAYS });
  return uses;
}

function whereText(value: Value, text: string, given: Guard = ALWAYS): Guard[] {
  return proven("string", value, given).flatMap((option) => (option.value.value === text ? [option.when] : []));
}
