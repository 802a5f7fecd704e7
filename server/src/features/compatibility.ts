/** On which of the current models a request runs. The rules decide, so a new rule counts here at once. */

import type { Analysis } from "../analysis/analyze";
import type { Catalog, ModelSpec, PlatformId, Support } from "../catalog/types";
import { on } from "../requests/build";
import { type BuiltinTool, isBuiltin, type ModelOption, type Request, type Tool } from "../requests/request";
import { DECLARED_CAVEAT, modelsFor, platformLabel, platformsFor } from "../requests/verdicts";
import { RULES } from "../rules/registry";
import type { Finding, Rule } from "../rules/rule";
import { runRules } from "../rules/run";
import { optionsOf } from "../values/choice";
import { ALWAYS } from "../values/guard";
import { get, textOf } from "../values/read";
import { isAtLeast } from "../values/severity";
import { spanKey } from "../values/source";
import { code, listOf } from "../wording/words";

export interface Compatibility {
  /** The active models that anyone can use, newest first. */
  readonly models: readonly ModelResult[];
  /** Errors that no change of model mends. */
  readonly errors: readonly string[];
  /** The code picks tools by the model, so each model gets only some of them. */
  readonly picksByModel: boolean;
  /** Some tools cannot be read, and no result covers them. */
  readonly partial: boolean;
  /** The platforms that the results hold for. */
  readonly platform: string;
}

export interface ModelResult {
  readonly model: ModelSpec;
  /** `unknown` also covers a refusal that is only probable. */
  readonly status: "runs" | "refuses" | "unknown";
  /** Why it refuses, what is not known, or what it runs without. Plain text with code in backticks. */
  readonly reasons: readonly string[];
  /** The source or the user names this model for the request. */
  readonly isOwn: boolean;
}

type Result = Pick<ModelResult, "status" | "reasons">;

const BY_GRAVITY = ["refuses", "unknown", "runs"] as const;

/** `requests` are the alternatives of one call. A model gets the gravest of their results. */
export function compatibilityOf(
  { catalog, today }: Pick<Analysis, "catalog" | "today">,
  requests: readonly Request[],
  rules: readonly Rule[] = RULES,
): Compatibility {
  const current = catalog.models.filter(
    (model) => !model.restricted && catalog.lifecycle(model, "claude_api", today).state === "active",
  );
  const trials = requests.map((request) => prepare(request, catalog, today, rules));
  const models = current.map((model) => {
    const results = trials.map((trial) => tryModel(trial, model));
    const status = BY_GRAVITY.find((one) => results.some((result) => result.status === one)) ?? "unknown";
    const reasons = results.flatMap((result) => (result.status === status ? result.reasons : []));
    const isOwn = requests.some((request) => request.models.some(({ match }) => match.spec === model));
    return { model, status, reasons: [...new Set(reasons)], isOwn };
  });
  return {
    models,
    errors: [...new Set(trials.flatMap(({ errors }) => errors))],
    picksByModel: trials.some(({ picked }) => picked.length > 0),
    partial: requests.some(({ exact, toolsClosed }) => exact && !toolsClosed),
    platform: platformLabel(
      trials.flatMap(({ platforms }) => platforms),
      catalog,
    ),
  };
}

/** All that is the same for every model. */
interface Trial {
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
  /** What is found whatever the model. */
  readonly common: ReadonlySet<string>;
  readonly errors: readonly string[];
  readonly failures: readonly string[];
}

function prepare(original: Request, catalog: Catalog, today: string, rules: readonly Rule[]): Trial {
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

function tryModel(trial: Trial, model: ModelSpec): Result {
  const { catalog, platforms } = trial;
  const unknowns = new Set<string>();
  const request = { ...trial.request, models: [declared(model)], modelsComplete: true };
  const outcome = runRules([request], notingUnknowns(trial, model, unknowns), trial.today, trial.rules);
  const own = outcome.findings.filter((finding) => !trial.common.has(identity(finding)));
  const said = (severity: Finding["severity"]): string[] =>
    own.flatMap((one) => (one.severity === severity ? one.message.replace(DECLARED_CAVEAT, "") : []));
  const refusals = said("error");
  if (refusals.length > 0) return { status: "refuses", reasons: refusals };

  const cellsOf = ({ spec }: BuiltinTool): Support[] => platforms.map((id) => catalog.modelSupport(spec, model, id));
  const typesWhere = (tools: readonly BuiltinTool[], test: (cell: Support) => boolean): string[] =>
    tools.filter((tool) => cellsOf(tool).some(test)).map(({ spec }) => spec.type);
  const unlisted = [...typesWhere(trial.builtins, ({ status }) => status === "unknown"), ...trial.unrecognised];
  const risky = typesWhere(oneOfEachType(trial.picked), ({ status }) => status !== "yes");
  const doubts = [
    ...said("warning"),
    ...[...unlisted.map(code), ...unknowns].map((subject) => `No source says whether it takes ${subject}.`),
    ...(risky.length > 0 ? [`It depends on whether the code keeps ${listOf(risky)} from this model.`] : []),
    ...[...trial.failures, ...outcome.failures].map((failure) => `It could not be checked: ${failure}.`),
  ];
  if (doubts.length > 0) return { status: "unknown", reasons: doubts };
  const limits = trial.builtins.flatMap((tool) => {
    const cell = cellsOf(tool).find(({ status }) => status === "degraded");
    return cell ? [`${code(tool.spec.type)} works with less. ${cell.note ?? ""}`.trim()] : [];
  });
  return { status: "runs", reasons: limits };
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

/** Such as "Runs on 9 of 15 current models, 2 unknown". */
export function summaryOf({ models, errors, picksByModel, partial }: Compatibility): string {
  const count = (status: ModelResult["status"]): number => models.filter((one) => one.status === status).length;
  const [runs, refuses, unknown] = [count("runs"), count("refuses"), count("unknown")];
  // "Runs on 0" would read as a failure where the catalog merely does not know.
  if (runs + refuses === 0) return "Model support unknown";
  if (runs === 0)
    return unknown > 0 ? `Refused by ${refuses} of ${models.length} current models` : "Runs on no current model";
  // The report has room for all the provisos, and a lens for the gravest.
  const proviso =
    (errors.length > 0 && " once fixed") ||
    (picksByModel && " (tools vary by model)") ||
    (partial && " (some tools unread)") ||
    (unknown > 0 ? `, ${unknown} unknown` : "");
  return `Runs on ${runs} of ${models.length} current models${proviso}`;
}
