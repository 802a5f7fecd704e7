/** Moves a tool to another version, with its name, fields and header. Fixes, refactorings and migration share it. */

import type { Catalog, ToolSpec } from "../catalog/types";
import { isMet, isSameSeries, isSpare } from "../requests/beta-needs";
import { bringsCodeExecution } from "../requests/callers";
import type { Context } from "../requests/context";
import type { Request, Tool } from "../requests/request";
import { callersOf, isCodeCaller } from "../requests/tools";
import { modelsFor, platformsFor } from "../requests/verdicts";
import { compatible } from "../values/guard";
import { getOrAdd, getOrCompute } from "../values/memo";
import { get, isMissing, isTrue, membersOf, textOf } from "../values/read";
import type { Span } from "../values/source";
import { type Change, type ObjectValue, Verbatim, type Written } from "../values/value";
import { code, listOf } from "../wording/words";
import type { Fix } from "./fix";

export const CACHE_REMARK = "Editing `tools` empties the prompt cache.";

export interface MoveOptions {
  readonly title?: string;
  /** Keeps a dynamic-filtering web tool to direct calls, so that its responses stay as they are. */
  readonly direct?: boolean;
}

/** A part of the move, with what a person must see to after it. */
interface Part {
  readonly changes: readonly Change[];
  readonly caveats: readonly string[];
}

/** The requests that send one written `type`, and what each move of it changes in them. */
interface Senders {
  readonly requests: Set<Request>;
  readonly moves: Map<ToolSpec, Part>;
}

const sendersByFile = new WeakMap<readonly Request[], ReadonlyMap<Span, Senders>>();

export function moveTool(context: Context, tool: Tool, target: ToolSpec, options: MoveOptions = {}): Fix {
  const entry = changeEntry(tool, target, options);
  const senders = changeSenders(context, tool, target);
  const source = tool.spec;
  // The AI SDK gives the handler its own name for the tool, and turns a toolset's calls back into `action`s.
  const isAdapted = tool.object.rewrite !== undefined && context.request.via === "ai-sdk";
  const isMappedBack = isAdapted && (target.toolset ?? source?.toolset) !== undefined;
  const changesContract =
    source !== undefined && source.contract !== target.contract && !options.direct && !isMappedBack;
  const renamed = !isAdapted && tool.name !== undefined && target.name !== null && tool.name !== target.name;
  const isRenameTold = changesContract && source.onLeaving?.includes(code(target.name ?? ""));
  const onLeaving = isAdapted && isRenameTold ? undefined : source?.onLeaving;
  const caveats = [
    changesContract && onLeaving,
    changesContract && target.onAdopting,
    changesContract &&
      !onLeaving &&
      !target.onAdopting &&
      `Calls and results may differ from those of ${code(source.type)}.`,
    renamed && !isRenameTold && `Code that handles the tool's calls must expect the name ${code(target.name)}.`,

    ...entry.caveats,
    ...senders.caveats,
  ].filter((caveat) => typeof caveat === "string");
  return {
    title: options.title ?? `Use ${code(target.type)}`,
    changes: entry.changes.concat(senders.changes),
    caveat: [...new Set(caveats)].join(" ") || undefined,
    remark: CACHE_REMARK,
  };
}

/**
 * The versions of a family that the request's models and platforms take, best first: documented ones before unknown
 * ones, then those that change the least.
 */
export function suitableVersions({ request, catalog }: Context, tool: Tool, family: string): ToolSpec[] {
  const models = modelsFor(request, tool.when);
  const ranked = catalog.versions(family).flatMap((spec) => {
    const statuses = (models.length > 0 ? models : [undefined]).flatMap((model) => {
      const possible = platformsFor(request, tool.when, model);
      const platforms = possible.includes("claude_api") ? ["claude_api"] : possible;
      return platforms.flatMap((platform) => {
        const onPlatform = catalog.platformSupport(spec, platform).status;
        const onModel = model ? catalog.modelSupport(spec, model.spec, platform).status : "yes";
        return onPlatform === "no" ? [onPlatform] : [onModel];
      });
    });
    if (statuses.some((status) => status === "no" || status === "unlisted")) return [];
    const isOutdated =
      spec.patterns.includes("legacy") ||
      (models.length === 0 && spec.upgradeTo !== undefined && !spec.patterns.includes("successor"));
    const doubt = statuses.includes("degraded") ? 2 : statuses.includes("unknown") ? 1 : 0;
    return [{ spec, cost: (isOutdated ? 100 : 0) + doubt * 10 + (keepsShape(tool, spec, catalog) ? 0 : 1) }];
  });
  return ranked
    .reverse()
    .sort((one, other) => one.cost - other.cost)
    .map(({ spec }) => spec);
}

function keepsShape(tool: Tool, target: ToolSpec, catalog: Catalog): boolean {
  if (tool.spec && tool.spec.contract === target.contract) return true;
  const hasName = tool.object.fields.has("name");
  const isVariant = catalog
    .versions(target.family)
    .some((other) => other !== target && other.name === tool.name && target.patterns.includes("variant"));
  return (
    hasName === (target.name !== null) &&
    !isVariant &&
    target.defaultCallers.some(isCodeCaller) === bringsCodeExecution(tool)
  );
}

function changeEntry(tool: Tool, target: ToolSpec, { direct }: MoveOptions): Part {
  const { object, type } = tool;
  const set = (key: string, value: Written): Change => ({ op: "set", object, key, value });
  const changes: Change[] = [
    type && !object.rewrite ? { op: "replace", target: type, value: target.type } : set("type", target.type),
  ];
  const caveats: string[] = [];
  if (target.name === null) changes.push({ op: "unset", object, key: "name" });
  else if (textOf(get(object, "name")) !== target.name && (object.fields.has("name") || tool.form !== "fragment"))
    changes.push(set("name", target.name));
  if (!target.fields) return { changes, caveats };

  const { fields } = target;
  const dropped = [...object.fields.keys()].filter(
    (key) => key !== "type" && key !== "name" && !Object.hasOwn(fields, key),
  );
  changes.push(...dropped.map((key): Change => ({ op: "unset", object, key })));
  const configs = target.toolset && tool.spec && !tool.spec.toolset ? memberConfigs(object, target) : undefined;
  if (configs) changes.push(set("configs", configs));
  const lost = dropped.filter((key) => !target.toolset || !/^(?:display_|enable_zoom|defer_loading)/.test(key));
  if (lost.length > 0) caveats.push(`It drops ${listOf(lost)}, which ${code(target.type)} lacks.`);

  const lacking = Object.entries(fields).filter(([key, field]) => field.required && isMissing(get(object, key)));
  for (const [key, field] of tool.form === "fragment" ? [] : lacking) {
    changes.push(set(key, field.sample as Written));
    caveats.push(`Check the value of ${code(key)}.`);
  }
  if (direct && !callersOf(tool)?.some(isCodeCaller)) changes.push(set("allowed_callers", ["direct"]));
  return { changes, caveats };
}

/** A toolset has zoom on by default, and defers its members one by one. */
function memberConfigs(object: ObjectValue, target: ToolSpec): Written | undefined {
  const members = target.toolset?.members ?? [];
  const deferred = flagOf(object, "defer_loading");
  const zoom = flagOf(object, "enable_zoom");
  const configs: Record<string, Record<string, Written>> = Object.fromEntries(
    deferred ? members.map((member) => [member, { defer_loading: deferred }]) : [],
  );
  if (members.includes("zoom") && zoom !== true) configs.zoom = { ...(zoom && configs.zoom), enabled: zoom };
  return Object.keys(configs).length > 0 ? configs : undefined;
}

/** A flag that is not written out as true or false is carried over as its expression. */
function flagOf(object: ObjectValue, key: string): boolean | Verbatim {
  const field = object.fields.get(key);
  if (
    !field?.entry ||
    isMissing(field.value) ||
    (field.value.at.start === field.entry.valueAt.start && field.value.kind === "boolean")
  )
    return isTrue(get(object, key));
  return new Verbatim(field.entry.valueAt);
}

/** Worked out once, since each request that shares a tool asks for the same. */
function changeSenders(context: Context, tool: Tool, target: ToolSpec): Part {
  const shared = tool.type && sendersIn(context.requests).get(tool.type.at);
  const known = shared?.moves.get(target);
  if (known) return known;
  const requests = [...(shared?.requests ?? [context.request])];
  const headers = requests.map((request) => changeHeaders({ ...context, request }, tool, target));
  const part = {
    changes: [...headers.flatMap(({ changes }) => changes), ...changeCallers(requests, tool, target)],
    caveats: [...new Set(headers.flatMap(({ caveat }) => caveat ?? []))],
  };
  shared?.moves.set(target, part);
  return part;
}

function sendersIn(requests: readonly Request[]): ReadonlyMap<Span, Senders> {
  return getOrCompute(sendersByFile, requests, () => {
    const byType = new Map<Span, Senders>();
    for (const request of requests) {
      for (const { at } of request.entries.flatMap(({ type }) => type ?? [])) {
        getOrAdd(byType, at, () => ({ requests: new Set<Request>(), moves: new Map() })).requests.add(request);
      }
    }
    return byType;
  });
}

function changeHeaders(
  { request, requests, catalog }: Context,
  moved: Tool,
  target: ToolSpec,
): { changes: readonly Change[]; caveat?: string } {
  const tool = request.entries.find((entry) => entry.type?.at === moved.type?.at) ?? moved;
  const { betas } = request;
  const [needed] =
    target.betas.certain && !isMet(request, { anyOf: target.betas.anyOf, when: tool.when }, catalog)
      ? target.betas.anyOf
      : [];
  const sent = betas.sent.filter((beta) => beta.written && compatible(beta.when, tool.when));
  const spare = sent.filter(
    (beta) =>
      !target.betas.anyOf.includes(beta.name) &&
      (tool.spec?.betas.anyOf.includes(beta.name) || (needed !== undefined && isSameSeries(beta.name, needed))) &&
      isSpare(beta, requests, catalog, tool.at),
  );
  const refused = sent.filter((beta) => target.betas.refused.includes(beta.name));
  const swapped = needed === undefined ? undefined : spare[0]?.written;
  const changes = [...spare.slice(swapped ? 1 : 0), ...refused].flatMap((beta) => beta.removal ?? []);
  const caveat =
    refused.length > 0
      ? `It removes ${listOf(refused.map((beta) => beta.name))}, which ${code(target.type)} refuses.`
      : undefined;
  if (needed === undefined || addsBetaItself(request, tool, target, catalog)) return { changes, caveat };
  if (swapped) return { changes: [...changes, { op: "replace", target: swapped, value: needed }], caveat };
  const remedies = betas.sight === "body-only" ? [] : betas.add([needed], tool.when);
  const remedy = remedies.find((one) => one.caveat === undefined) ?? remedies[0];
  const caveats = [caveat, remedy ? remedy.caveat : `Send the ${code(needed)} beta with it.`];
  return { changes: [...changes, ...(remedy?.changes ?? [])], caveat: caveats.filter(Boolean).join(" ") || undefined };
}

function addsBetaItself(request: Request, tool: Tool, target: ToolSpec, catalog: Catalog): boolean {
  const isFrameworks = request.via === "ai-sdk" || request.via === "langchain" || tool.form === "built";
  return (
    isFrameworks && catalog.factories.some((factory) => factory.type === target.type && factory.addsBeta !== undefined)
  );
}

/** Other tools that name the old code execution version as their caller follow it. */
function changeCallers(requests: readonly Request[], tool: Tool, target: ToolSpec): Change[] {
  const [served] = target.servesCallers;
  if (!served) return [];
  return requests
    .flatMap((request) => request.tools.flatMap((other) => membersOf(get(other.object, "allowed_callers")).members))
    .filter(
      ({ value }) =>
        value.kind === "string" && value.value === tool.type?.value && !target.servesCallers.includes(value.value),
    )
    .map(({ value }) => ({ op: "replace", target: value, value: served }));
}
