/** On which of the current models a request runs. */

import type { Analysis } from "../analysis/analyze";
import type { ModelSpec } from "../catalog/types";
import type { Request } from "../requests/request";
import { platformLabel } from "../requests/verdicts";
import type { Rule } from "../rules/rule";
import { type Objection, prepareTrial, tryModel } from "./model-trial";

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
  rules?: readonly Rule[],
): Compatibility {
  const current = catalog.models.filter(
    (model) => !model.restricted && catalog.lifecycle(model, "claude_api", today).state === "active",
  );
  const trials = requests.map((request) => prepareTrial(request, catalog, today, rules));
  const models = current.map((model) => {
    const results = trials.map((trial) => resultOf(tryModel(trial, model)));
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

function resultOf(objections: readonly Objection[]): Result {
  const reasons = (...kinds: Objection["kind"][]): string[] =>
    objections.flatMap(({ kind, message }) => (kinds.includes(kind) ? message : []));
  const [refusals, doubts] = [reasons("refusal"), reasons("doubt", "handed", "unknown")];
  if (refusals.length > 0) return { status: "refuses", reasons: refusals };
  return doubts.length > 0 ? { status: "unknown", reasons: doubts } : { status: "runs", reasons: reasons("limit") };
}

/** Such as "Runs on 9 of 15 current models, 2 unknown". */
export function summaryOf({ models, errors, picksByModel, partial }: Compatibility): string {
  const count = (status: ModelResult["status"]): number => models.filter((one) => one.status === status).length;
  const [runs, refuses, unknown] = [count("runs"), count("refuses"), count("unknown")];
  // "Runs on 0" would read as a failure where the catalog merely does not know.
  if (runs + refuses === 0) return "Support unknown for current models";
  if (runs === 0)
    return unknown > 0 ? `Refused by ${refuses} of ${models.length} current models` : "Runs on no current model";
  // The report has room for all the provisos, and a lens for the gravest.
  const proviso =
    (errors.length > 0 && " once fixed") ||
    (picksByModel && " (tools vary by model)") ||
    (partial && " (some tools unread)") ||
    (unknown > 0 ? `, ${unknown} unknown` : "");
  return `Runs on ${runs === models.length ? "all" : `${runs} of`} ${models.length} current models${proviso}`;
}
