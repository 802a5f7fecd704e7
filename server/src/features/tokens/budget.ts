/** What a request's tools cost before the first word. Every figure is an estimate. */
import type { Analysis } from "../../analysis/analyze";
import type { ModelSpec } from "../../catalog/types";
import { isSearchTool, searchVariants } from "../../fixes/adopt-search";
import type { Context } from "../../requests/context";
import type { Request, Tool } from "../../requests/request";
import {
  type Estimate,
  estimateDefinition,
  estimateTool,
  heaviestTogether,
  pinnedTools,
  standInModel,
} from "../../tokens/estimate";
import { planDeferral } from "../../tokens/plan-deferral";
import { optionsOf } from "../../values/choice";
import { ALWAYS, compatible, type Guard } from "../../values/guard";
import { get, textOf } from "../../values/read";
import type { Span } from "../../values/source";
import { type Call, callsOf, isLoneTool } from "../calls";
import { hasUnreadTools, unseenIn } from "./unseen";

export interface Budget {
  /** The `tools` key, or else the call. */
  readonly at: Span;
  /** Absent where the model is not known. `unseen` then names the one that stood in. */
  readonly model?: ModelSpec;
  /** Tokens in the context from the start, `prompt` included. */
  readonly loaded: number;
  readonly deferred: number;
  /** The system prompt that any tool brings. */
  readonly prompt: number;
  /** `loaded` with nothing deferred and no search tool. */
  readonly beforeDeferring: number;
  /** `loaded` itself where something is deferred. Otherwise what adopting tool search would leave, if that is less. */
  readonly afterDeferring?: number;
  /** In the order of the list. */
  readonly rows: readonly BudgetRow[];
  /** Some tools are missing from the figures, wholly or in part. */
  readonly partial: boolean;
  /** What the figures leave out or assume, in plain sentences with code in backticks. */
  readonly unseen: readonly string[];
}

export interface BudgetRow {
  /** Users' text, as is `description`. */
  readonly name: string;
  readonly description?: string;
  readonly loaded: number;
  readonly deferred: number;
  /** Why the figure is too low, or missing. */
  readonly gap?: Estimate["gap"];
  /** False for an alternative to tools that weigh more. It is in no total. */
  readonly counted: boolean;
}

export interface Costed extends Estimate {
  readonly tool: Tool;
  readonly name: string;
  readonly when: Guard;
}

/** One budget for each call with tools, and for each list of tools that is tied to no call. */
export function tokenBudgets(analysis: Analysis): Budget[] {
  return callsOf(analysis).flatMap((call) => budgetOfCall(analysis, call) ?? []);
}

/** The dearest of the call's requests and models. */
export function budgetOfCall({ requests, catalog, today }: Analysis, call: Call): Budget | undefined {
  if (isLoneTool(call)) return undefined;
  const budgets = call.requests.flatMap((request) => {
    const context = { request, requests, catalog, today };
    const known = request.models.filter(({ match }) => match.spec);
    if (known.length === 0) return [budgetOf(context, call.at, undefined, ALWAYS)];
    return known.map(({ match, when }) => budgetOf(context, call.at, match.spec, when));
  });
  return budgets.reduce((most, next) => (next.loaded > most.loaded ? next : most));
}

export function budgetOf(context: Context, at: Span, model: ModelSpec | undefined, when: Guard): Budget {
  const { request, catalog } = context;
  const countedFor = model ?? standInModel(catalog);
  const all = request.tools.map(
    (tool): Costed => ({ ...estimateTool(tool, catalog, countedFor), tool, name: nameOf(tool), when: tool.when }),
  );
  const possible = all.filter((one) => compatible(one.when, when));
  // A tool with no figure still weighs something, and one that is loaded weighs most.
  const counted = heaviestTogether(possible, ({ loaded, deferred }) => loaded + (deferred + 1) / 1000);
  const isCounted = new Set(counted);

  const knownPrompt = countedFor && catalog.toolPromptTokens(countedFor, isForced(request));
  const prompt = counted.length === 0 ? 0 : (knownPrompt ?? 0);
  const net = counted.map((one) => withoutPrompt(one, prompt));
  const loaded = prompt + sum(net, (one) => one.loaded);
  const deferred = sum(net, (one) => one.deferred);
  const search = sum(net, (one) => (isSearchTool(one.tool) ? one.loaded + one.deferred : 0));
  const forecast = deferred > 0 ? loaded : loaded - savingOfSearch(context, net, countedFor);
  const isPromptUnseen = knownPrompt === undefined && counted.length > 0 && !counted.some((one) => one.includesPrompt);
  return {
    at,
    model,
    loaded,
    deferred,
    prompt,
    beforeDeferring: loaded + deferred - search,
    afterDeferring: deferred > 0 || forecast < loaded - search ? forecast : undefined,
    rows: all.map((one) => rowOf(withoutPrompt(one, prompt), isCounted.has(one))),
    partial: hasUnreadTools(request) || counted.some(({ gap }) => gap),
    unseen: unseenIn(request, counted, { countedFor, isStandIn: !model, isPromptUnseen }),
  };
}

/** The prompt is sent once, and has a line of its own. */
function withoutPrompt(one: Costed, prompt: number): Costed {
  if (!one.includesPrompt) return one;
  return { ...one, loaded: Math.max(one.loaded - prompt, 0), deferred: Math.max(one.deferred - prompt, 0) };
}

/** What the refactoring would defer, less the search tool that it would add. */
function savingOfSearch(context: Context, counted: readonly Costed[], model: ModelSpec | undefined): number {
  const { request, catalog } = context;
  const [variant] = searchVariants(context);
  if (!variant) return 0;
  const plan = new Map(planDeferral(context).deferred.map(({ tool, except }) => [tool, except]));
  const saved = sum(counted, ({ tool, loaded }) => {
    const except = plan.get(tool);
    if (!except) return 0;
    const kept = except.length > 0 ? pinnedTools(tool).filter(({ name }) => except.includes(name ?? "")) : [];
    return loaded - sum(kept, ({ definition }) => estimateDefinition(definition, catalog, model).loaded);
  });
  return saved - (request.tools.some(isSearchTool) ? 0 : (catalog.toolOverhead(variant, model)?.tokens ?? 0));
}

function isForced({ body }: Request): boolean {
  return optionsOf(get(body, "tool_choice", "type")).some(({ value }) => /^(?:any|tool)$/.test(textOf(value) ?? ""));
}

function nameOf({ name, type, kind, object }: Tool): string {
  const server = textOf(get(object, "mcp_server_name"));
  if (server !== undefined) return `${server} (MCP)`;
  return (kind === "custom" ? name : (type?.value ?? name)) ?? "(name not known)";
}

function rowOf({ name, tool, loaded, deferred, gap }: Costed, counted: boolean): BudgetRow {
  return { name, description: textOf(get(tool.object, "description")), loaded, deferred, gap, counted };
}

function sum<Item>(items: readonly Item[], amount: (item: Item) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}
