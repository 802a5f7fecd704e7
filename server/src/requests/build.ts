/** Completes what a reader found into a `Request`. Every way of calling Claude ends here. */
import type { Catalog, PlatformId } from "../catalog/types";
import { optionsOf } from "../values/choice";
import { ALWAYS, type Guard, isDefault, isUnproven } from "../values/guard";
import { get, textOf } from "../values/read";
import type { Span } from "../values/source";
import type { Definite, ObjectValue, Option, Value } from "../values/value";
import { UNSEEN_BETAS } from "./betas";
import type { Audience, Betas, Environment, LibraryFault, ModelOption, Request, Tool } from "./request";
import { hasClaudeType, isAgentToolList, readInlineTools, readTools } from "./tools";

export interface Draft {
  readonly at: Span;
  readonly sentAt?: Span;
  readonly via: Request["via"];
  readonly body: ObjectValue;
  readonly endpoint?: Request["endpoint"];
  /** Where it stands outside the body. */
  readonly model?: Value;
  /** Left out where the source does not show it. */
  readonly platforms?: readonly Option<readonly PlatformId[]>[];
  readonly platformAt?: Span;
  readonly betas?: Betas;
  /** An `anthropic_version` in the body outranks it. */
  readonly apiVersion?: Request["apiVersion"];
  readonly handed?: Request["handed"];
  readonly path?: Guard;
  readonly form?: Tool["form"];
  readonly listedOnly?: boolean;
  /** It is known to go through something that may rewrite it, so not even a declared model applies. */
  readonly isGateway?: boolean;
  /** Its base URL is optional, or read at run time. */
  readonly hasFreeUrl?: boolean;
  /** Nothing but its tools can show that it is meant for Claude. Without any it serves completion only. */
  readonly isTentative?: boolean;
  /** What it accounts for, where that is more than its body. */
  readonly covers?: Value;
  /** These two are set by `standaloneDraft`. */
  readonly audience?: Audience;
  readonly server?: Value;
  readonly faults?: readonly LibraryFault[];
  readonly rehearsal?: Request["rehearsal"];
}

export function on(...platforms: readonly PlatformId[]): Option<readonly PlatformId[]>[] {
  return [{ value: platforms, when: ALWAYS }];
}

export function buildRequest(draft: Draft, environment: Environment): Request {
  const { catalog } = environment;
  const { at, body, betas = UNSEEN_BETAS } = draft;
  const declared = environment.declaredAt(at);
  const model = draft.model ?? get(body, "model");
  const declaredPlatforms = declared.platforms && on(...declared.platforms);
  const platforms = draft.hasFreeUrl ? (declaredPlatforms ?? draft.platforms) : (draft.platforms ?? declaredPlatforms);
  const models = readModels(model, declared.models, environment);
  const isPresumed = draft.hasFreeUrl === true && !declaredPlatforms;
  const isRelayed =
    (isPresumed && models.options.length === 0) ||
    draft.via === "wrapper" ||
    draft.via === "none" ||
    namesGateway(model, platforms, environment);
  const read = readTools(get(body, "tools"), draft.form ?? (isRelayed ? "relayed" : "wire"), catalog);
  const tools = isRelayed && !draft.audience ? evidentTools(read.tools, environment) : read.tools;
  const takesDeclared = !draft.isGateway && (draft.via === "wrapper" || draft.via === "none");
  const isTied = draft.via !== "none" && !(draft.isTentative && tools.length === 0);
  return {
    at,
    sentAt: draft.sentAt ?? at,
    via: !isTied ? "none" : isRelayed ? "wrapper" : draft.via,
    exact: !isRelayed,
    listedOnly: draft.listedOnly ?? false,
    endpoint: draft.endpoint ?? "messages",
    body,
    model,
    models: isRelayed
      ? models.options.filter((option) => takesDeclared && option.certainty === "declared")
      : models.options,
    namesModel: (value) => "value" in value && typeof value.value === "string" && namesModel(value.value, catalog),
    isPresumed,
    modelsComplete: models.complete,
    platforms: platforms ?? on(...catalog.platforms.map((platform) => platform.id)),
    platformKnown: platforms !== undefined,
    platformAt: draft.platformAt,
    handed: draft.handed,
    apiVersion: () => textOf(get(body, "anthropic_version")) ?? draft.apiVersion?.(),
    betas: isRelayed
      ? UNSEEN_BETAS
      : { ...betas, sent: [...betas.sent, ...declared.betas.map((name) => ({ name, when: ALWAYS }))] },
    tools,
    toolsClosed: read.closed && !isRelayed,
    entries: isRelayed ? tools : [...tools, ...readInlineTools(body, catalog)],
    path: draft.path ?? ALWAYS,
    audience: draft.audience,
    faults: draft.faults ?? [],
    rehearsal: draft.rehearsal,
  };
}

const MAX_ID_LENGTH = 100;

function namesModel(text: string, { modelFamilies }: Catalog): boolean {
  const lower = text.length < MAX_ID_LENGTH ? text.toLowerCase() : "";
  return lower.includes("claude-") || modelFamilies.some((family) => lower.includes(family));
}

export function isClaudeModel(model: Value, { catalog }: Environment): boolean {
  return optionsOf(model).some(({ value }) => value.kind === "string" && catalog.matchModel(value.value) !== undefined);
}

/** Without an Anthropic call around them, only Anthropic's types and the wire-shaped tools beside them are ours. */
function evidentTools(tools: readonly Tool[], { catalog }: Environment): Tool[] {
  if (isAgentToolList(tools) || !tools.some((tool) => hasClaudeType(tool, catalog))) return [];
  return tools.filter(
    (tool) => hasClaudeType(tool, catalog) || (tool.kind === "custom" && tool.object.fields.has("input_schema")),
  );
}

/** Another vendor's model, or a gateway's spelling of a Claude one, shows that the request goes through a gateway. */
function namesGateway(model: Value, platforms: Request["platforms"] | undefined, { catalog }: Environment): boolean {
  const takesFreeText = platforms?.some((option) => option.value.some((id) => /^(?:foundry|bedrock)/.test(id)));
  const ids = optionsOf(model).flatMap((option) => textOf(option.value) ?? []);
  return (
    ids.length > 0 &&
    ids.every((id) => {
      const match = catalog.matchModel(id);
      return match
        ? match.platforms.length === 0
        : !takesFreeText && /^[a-z][\w./:-]+$/i.test(id) && !/^(?:claude|arn:)/.test(id);
    })
  );
}

function readModels(
  model: Value,
  declared: readonly string[],
  { catalog }: Environment,
): { options: ModelOption[]; complete: boolean } {
  const options: ModelOption[] = [];
  const undecided: Option<Definite>[] = [];
  for (const option of optionsOf(model)) {
    const { value, when } = option;
    const match = value.kind === "string" ? catalog.matchModel(value.value) : undefined;
    const certainty = isDefault(when) ? "default" : "known";
    if (value.kind !== "string" || !match || isUnproven(when) || (certainty === "default" && declared.length > 0))
      undecided.push(option);
    else if (match.platforms.length > 0) options.push({ id: value.value, match, certainty, written: value, when });
  }
  const guards =
    options.length === 0 ? undecided.slice(0, 1).map(() => ALWAYS) : undecided.map((option) => option.when);
  for (const id of declared) {
    const match = catalog.matchModel(id);
    if (match) for (const when of guards) options.push({ id, match, certainty: "declared", when });
  }
  return { options, complete: declared.length > 0 || options.length === optionsOf(model).length };
}
