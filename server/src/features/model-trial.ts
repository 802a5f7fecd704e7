/**
 * What stands against sending a request to a model that it does not name. The rules of `check` decide, so the lens and
 * a migration say what `check` would.
 */
import type { Catalog, ModelSpec, PlatformId, Support } from "../catalog/types";
import { on } from "../requests/build";
import { type BuiltinTool, isBuiltin, type ModelOption, type Request, type Tool } from "../requests/request";
import { DECLARED_CAVEAT, modelsFor, platformsFor } from "../requests/verdicts";
import { RULES } from "../rules/registry";
import type { Finding, Rule } from "../rules/rule";
import { runRules } from "../rules/run";
import { optionsOf } from "../values/choice";
import { ALWAYS } from "../values/guard";
import { get, textOf } from "../values/read";
import { isAtLeast } from "../values/severity";
import { type Span, spanKey } from "../values/source";
import { code, listOf } from "../wording/words";

export interface Objection {
  /**
   * `refusal` is an error of the rules, and `doubt` less than that. `handed` is either, on a parameter that a library may
   * adapt. `unknown`: no source says. `limit`: it runs with less.
   */
  readonly kind: "refusal" | "doubt" | "handed" | "unknown" | "limit";
  readonly at: Span;
  /** Plain text with code in backticks. */
  readonly message: string;
  /** The tool that it is about, where no rule found it. */
  readonly tool?: BuiltinTool;
}

/** All that is the same for every model. */
export interface Trial {
  readonly catalog: Catalog;
  readonly today: string;
  /** Without a model, and without the tools in `picked`. */
  readonly request: Request;
  readonly platforms: readonly PlatformId[];
  readonly picked: readonly Tool[];
  /** One of each built-in type. */
  readonly builtins: readonly BuiltinTool[];
  readonly unrecognised: readonly string[];
  /** The models that its tools name. */
  readonly advisors: ReadonlySet<ModelSpec>;
  /** Those that asked for the model. The others cannot answer differently for another one. */
  readonly rules: readonly Rule[];
  readonly allRules: readonly Rule[];
  /** What is found whatever the model. */
  readonly common: ReadonlySet<string>;
  readonly errors: readonly string[];
  readonly failures: readonly string[];
}

export function prepareTrial(
  original: Request,
  catalog: Catalog,
  today: string,
  rules: readonly Rule[] = RULES,
): Trial {
  const possible = platformsFor(original, ALWAYS);
  const platforms = possible.includes("claude_api") ? ["claude_api"] : possible;
  const picked = new Set(original.entries.filter(isPickedByModel(original, catalog)));
  const request: Request = {
    ...original,
    models: [],
    modelsComplete: false,
    platforms: on(...platforms),
    path: ALWAYS,
    tools: original.tools.filter((tool) => !picked.has(tool)),
    entries: original.entries.filter((tool) => !picked.has(tool)),
    toolsClosed: original.toolsClosed && picked.size === 0,
  };

  const asking = new Set<Rule>();
  const watched = rules
    .filter((rule) => isAtLeast(rule.severity, "warning"))
    .map(
      (rule): Rule => ({
        ...rule,
        check(context) {
          const watching: Request = {
            ...request,
            get models(): readonly ModelOption[] {
              asking.add(rule);
              return [];
            },
          };
          rule.check({ ...context, request: watching, requests: [watching] });
        },
      }),
    );
  const { findings, failures } = runRules([request], catalog, today, watched);
  const unrecognised = request.entries.flatMap(({ kind, type }) => (kind === "unrecognised" && type ? type.value : []));
  return {
    catalog,
    today,
    request,
    platforms,
    picked: [...picked],
    builtins: oneOfEachType(request.entries),
    unrecognised: [...new Set(unrecognised)],
    advisors: new Set(
      request.entries
        .filter(isBuiltin)
        .flatMap(({ object }) => optionsOf(get(object, "model")))
        .flatMap(({ value }) => catalog.matchModel(textOf(value) ?? "")?.spec ?? []),
    ),
    rules: [...asking],
    allRules: rules,
    common: new Set(findings.map(identity)),
    errors: findings.filter(({ severity }) => severity === "error").map(({ message }) => message),
    failures,
  };
}

/** By a test of the model, or by the same test that picks the model. */
function isPickedByModel(request: Request, catalog: Catalog): (tool: Tool) => boolean {
  const subjects = new Set(request.models.flatMap(({ when }) => when.map(({ subject }) => subject)));
  const probe = { ...request, path: ALWAYS, models: catalog.models.slice(0, 1).map(declared) };
  return ({ when }) =>
    when.length > 0 && (when.some(({ subject }) => subjects.has(subject)) || modelsFor(probe, when).length === 0);
}

export function tryModel(trial: Trial, model: ModelSpec): Objection[] {
  const { request, today } = trial;
  const unknowns = new Set<string>();
  const outcome = runRules([sentTo(model, request)], notingUnknowns(trial, model, unknowns), today, trial.rules);
  const own = outcome.findings.filter((one) => isObjection(one) && !trial.common.has(identity(one)));
  const risky = oneOfEachType(trial.picked).filter((tool) =>
    cellsOf(trial, tool, model).some(({ status }) => status !== "yes"),
  );
  const doubts = [
    ...[...trial.unrecognised.map(code), ...unknowns].map((subject) => `No source says whether it takes ${subject}.`),
    ...(risky.length > 0
      ? [`It depends on whether the code keeps ${listOf(risky.map(({ spec }) => spec.type))} from this model.`]
      : []),
    ...[...trial.failures, ...outcome.failures].map((failure) => `It could not be checked: ${failure}.`),
  ];
  return [
    ...own.map(
      (one): Objection => ({ kind: one.severity === "error" ? "refusal" : "doubt", at: one.at, message: said(one) }),
    ),
    ...handedObjections(trial, model),
    ...trial.builtins.flatMap((tool) => cellObjections(trial, tool, model)),
    ...doubts.map((message): Objection => ({ kind: "unknown", at: request.at, message })),
  ];
}

function handedObjections({ request, catalog, today, allRules }: Trial, model: ModelSpec): Objection[] {
  const handed = request.handed?.(model);
  if (!handed || handed.body.fields.size === 0) return [];
  const alone: Request = { ...request, body: handed.body, tools: [], entries: [], toolsClosed: false, faults: [] };
  const findingsOf = (one: Request): readonly Finding[] => runRules([one], catalog, today, allRules).findings;
  const common = new Set(findingsOf(alone).map(identity));
  return findingsOf(sentTo(model, alone))
    .filter((one) => isObjection(one) && !common.has(identity(one)))
    .map((one) => ({
      kind: "handed",
      at: one.at,
      message: `${said(one)} That holds unless your release of ${handed.library} adapts it.`,
    }));
}

function cellObjections(trial: Trial, tool: BuiltinTool, model: ModelSpec): Objection[] {
  const cells = cellsOf(trial, tool, model);
  const place = { at: tool.at, tool };
  const type = code(tool.spec.type);
  if (cells.some(({ status }) => status === "unknown"))
    return [{ ...place, kind: "unknown", message: `No source says whether it takes ${type}.` }];
  const limit = cells.find(({ status }) => status === "degraded");
  return limit ? [{ ...place, kind: "limit", message: `${type} works with less. ${limit.note ?? ""}`.trim() }] : [];
}

function cellsOf({ catalog, platforms }: Trial, { spec }: BuiltinTool, model: ModelSpec): Support[] {
  return platforms.map((platform) => catalog.modelSupport(spec, model, platform));
}

function sentTo(model: ModelSpec, request: Request): Request {
  return { ...request, models: [declared(model)], modelsComplete: true };
}

/** Information counts where it is about the model: it says what must hold for the model to take the request. */
function isObjection({ severity, message }: Finding): boolean {
  return isAtLeast(severity, "warning") || (severity === "information" && message.includes(DECLARED_CAVEAT));
}

function said({ message }: Finding): string {
  return message.replace(DECLARED_CAVEAT, "");
}

/** A rule stays silent on an unknown cell. Here that silence must not pass for support. */
function notingUnknowns({ catalog, advisors }: Trial, tried: ModelSpec, unknowns: Set<string>): Catalog {
  const note = (support: Support, model: ModelSpec, subject: string): Support => {
    if (support.status === "unknown" && model === tried) unknowns.add(subject);
    return support;
  };
  return {
    ...catalog,
    featureOnModel: (feature, model, platform) =>
      note(catalog.featureOnModel(feature, model, platform), model, catalog.featureLabel(feature)),
    advisorPair(executor, advisor) {
      const support = catalog.advisorPair(executor, advisor);
      // A fix asks about other advisors too.
      return advisors.has(advisor) ? note(support, executor, `${advisor.label} as its advisor`) : support;
    },
  };
}

function declared(spec: ModelSpec): ModelOption {
  return { id: spec.id, match: { spec, platforms: ["claude_api"], prefix: "" }, certainty: "declared", when: ALWAYS };
}

function oneOfEachType(tools: readonly Tool[]): BuiltinTool[] {
  return [...new Map(tools.filter(isBuiltin).map((tool) => [tool.spec, tool])).values()];
}

function identity({ rule, severity, at }: Finding): string {
  return `${rule} ${severity} ${spanKey(at)}`;
}
