/** Estimates the input tokens that tool definitions cost. `docs/tokens.md` gives the method. */

import type { Catalog, ModelSpec, ToolSpec } from "../catalog/types";
import { deferralOf, memberStates } from "../requests/deferral";
import type { Request, Tool } from "../requests/request";
import { type Condition, compatible } from "../values/guard";
import type { Guarded } from "../values/proof";
import { get, isMissing, membersOf, textOf } from "../values/read";
import { MAX_NESTING } from "../values/source";
import type { ListValue, ObjectValue, Value } from "../values/value";

/** The tool search page advises it from either of these on. */
export const SEARCH_PAYS_FROM = { tools: 10, tokens: 10_000 } as const;

export interface Estimate {
  readonly loaded: number;
  readonly deferred: number;
  /** `partial`: a part of the definition cannot be read. `server`: only its MCP server knows. `figure`: none is known. */
  readonly gap?: "partial" | "server" | "figure";
  /** The figure has the tool-use system prompt in it. */
  readonly includesPrompt?: boolean;
  /** It has text in a script that the estimator was not fitted on. */
  readonly nonLatin?: boolean;
}

/** What is not surely deferred counts as loaded. */
export function estimateTool(tool: Tool, catalog: Catalog, model: ModelSpec | undefined): Estimate {
  if (tool.spec?.family === "mcp") return estimateServer(tool, catalog, model);
  const estimate = tool.spec
    ? estimateBuiltin(tool, tool.spec, catalog, model)
    : tool.kind === "custom"
      ? estimateDefinition(tool.object, catalog, model)
      : ({ loaded: 0, deferred: 0, gap: tool.kind === "opaque" ? "partial" : "figure" } as const);
  return deferralOf(tool) === "deferred" ? { ...estimate, loaded: 0, deferred: estimate.loaded } : estimate;
}

/** The request's first known model, or else the one that stands in for it. */
export function modelToCountFor(request: Request, catalog: Catalog): ModelSpec | undefined {
  return request.models.find((model) => model.match.spec)?.match.spec ?? standInModel(catalog);
}

/** The newest model whose tool-use system prompt has a known size. */
export function standInModel(catalog: Catalog): ModelSpec | undefined {
  return catalog.models.find((model) => !model.restricted && catalog.toolPromptTokens(model, true) !== undefined);
}

export interface ServerTool {
  readonly name: string | undefined;
  readonly definition: ObjectValue;
  readonly deferred: boolean;
}

/** The enabled tools of an MCP toolset's pinned list. */
export function pinnedTools(toolset: Tool): ServerTool[] {
  const states = new Map(memberStates(toolset)?.map((state) => [state.name, state]));
  return membersOf(get(toolset.object, "tools")).members.flatMap(({ value }) => {
    const name = textOf(get(value, "name"));
    const state = states.get(name) ?? states.get(undefined);
    if (value.kind !== "object" || state?.enabled === false) return [];
    return [{ name, definition: value, deferred: state?.deferred === true }];
  });
}

/** The tokens of one custom definition, as `loaded`. */
export function estimateDefinition(object: ObjectValue, catalog: Catalog, model: ModelSpec | undefined): Estimate {
  const { charactersPerToken, tokensPerTool, factor, factorFrom } = catalog.tokenEstimator;
  const size = sizeOfFields(object, RENDERED_KEYS, 0);
  const scale = (model?.generation ?? factorFrom) >= factorFrom ? factor : 1;
  return {
    loaded: Math.round((size.characters / charactersPerToken + tokensPerTool) * scale),
    deferred: 0,
    gap: size.partial || !object.fields.has("input_schema") ? "partial" : undefined,
    nonLatin: size.nonLatin,
  };
}

function estimateServer(tool: Tool, catalog: Catalog, model: ModelSpec | undefined): Estimate {
  const list = get(tool.object, "tools");
  const total = { loaded: 0, deferred: 0, nonLatin: false };
  let gap: Estimate["gap"] = isMissing(list) || !membersOf(list).closed ? "server" : undefined;
  for (const { definition, deferred } of pinnedTools(tool)) {
    const estimate = estimateDefinition(definition, catalog, model);
    total[deferred ? "deferred" : "loaded"] += estimate.loaded;
    total.nonLatin ||= estimate.nonLatin === true;
    gap ??= estimate.gap;
  }
  return { ...total, gap };
}

function estimateBuiltin(tool: Tool, spec: ToolSpec, catalog: Catalog, model: ModelSpec | undefined): Estimate {
  const overhead = catalog.toolOverhead(spec, model);
  if (!overhead) return { loaded: 0, deferred: 0, gap: "figure" };
  let tokens = overhead.tokens;
  const optional = spec.toolset?.offByDefault ?? [];
  for (const { name = "", enabled } of (spec.toolset && memberStates(tool)) ?? []) {
    if (optional.includes(name)) tokens += enabled ? (overhead.optionalMemberTokens ?? 0) / optional.length : 0;
    else if (enabled === false) tokens -= overhead.memberTokens[name] ?? 0;
  }
  return { loaded: Math.round(tokens), deferred: 0, includesPrompt: overhead.includesPrompt };
}

/**
 * Those of `items` that can be sent together, in their order. Of branches that exclude each other the one with more
 * weight is taken. That choice is greedy, as branches are never enumerated.
 */
export function heaviestTogether<Item extends Guarded>(
  items: readonly Item[],
  weigh: (item: Item) => number,
): readonly Item[] {
  const conditional = items.filter((item) => item.when.length > 0);
  if (conditional.length === 0) return items;
  const weights = new Map<Condition, number>();
  const canonical = canonicalConditions();
  for (const item of conditional) {
    const weight = weigh(item);
    for (const one of item.when.map(canonical)) weights.set(one, (weights.get(one) ?? 0) + weight);
  }
  const ranked = conditional.map((item) => ({ item, ranks: item.when.map((one) => weights.get(canonical(one)) ?? 0) }));
  ranked.sort((one, other) => {
    const index = one.ranks.findIndex((rank, at) => rank !== other.ranks[at]);
    return index < 0
      ? one.ranks.length - other.ranks.length
      : (other.ranks[index] ?? Infinity) - (one.ranks[index] ?? 0);
  });

  // Only conditions on a common subject can clash, so they are filed by subject.
  const taken = new Map<object, Set<Condition>>();
  const excluded = new Set<Item>();
  for (const { item } of ranked) {
    const related = new Set(item.when.flatMap(subjectsOf).flatMap((subject) => [...(taken.get(subject) ?? [])]));
    if (!compatible([...related], item.when)) excluded.add(item);
    for (const one of excluded.has(item) ? [] : item.when.map(canonical)) {
      for (const subject of subjectsOf(one)) taken.set(subject, (taken.get(subject) ?? new Set()).add(one));
    }
  }
  return items.filter((item) => !excluded.has(item));
}

/** Maps the same outcome of the same test, written in several places, to one condition. */
function canonicalConditions(): (condition: Condition) => Condition {
  const bySubject = new Map<object, Map<string, Condition>>();
  return (condition) => {
    const outcomes = bySubject.get(condition.subject) ?? new Map<string, Condition>();
    const key = `${condition.holds} ${condition.equals}`;
    const first = outcomes.get(key) ?? condition;
    bySubject.set(condition.subject, outcomes.set(key, first));
    return first;
  };
}

function subjectsOf({ subject, excludes }: Condition): object[] {
  return [subject, ...(excludes?.subjects ?? [])];
}

/** The length of a value as compact JSON, as far as the source shows it. */
interface Size {
  characters: number;
  partial: boolean;
  nonLatin: boolean;
}

const RENDERED_KEYS = ["name", "description", "input_schema", "input_examples"];
const NON_LATIN = /[\u0370-\u1dff\u2e80-\ud7ff]/;

/** Shared constants can double a value again and again, so each list and object is measured once. */
const sizes = new WeakMap<Value, Size>();

function addSize(total: Size, value: Value, depth: number): void {
  if (value.kind === "string") {
    total.characters += value.value.length + 2;
    total.nonLatin ||= NON_LATIN.test(value.value);
  } else if (value.kind === "unknown") {
    total.partial = true;
    if (value.partial) addSize(total, value.partial, depth);
  } else if (value.kind === "list" || value.kind === "object" || value.kind === "choice") {
    const size = sizeOf(value, depth + 1);
    total.characters += size.characters;
    total.partial ||= size.partial;
    total.nonLatin ||= size.nonLatin;
  } else if (value.kind !== "absent") {
    total.characters += value.kind === "null" ? "null".length : String(value.value).length;
  }
}

function sizeOf(value: Value, depth: number): Size {
  const known = sizes.get(value);
  if (known) return known;
  let size: Size = { characters: 0, partial: depth > MAX_NESTING, nonLatin: false };
  if (size.partial) return size;
  if (value.kind === "object") size = sizeOfFields(value, value.fields.keys(), depth);
  else if (value.kind === "list") size = sizeOfItems(value, depth);
  else if (value.kind !== "choice") addSize(size, value, depth);
  else {
    const options = value.options.map((option) => sizeOf(option.value, depth));
    size = options.reduce((most, next) => (next.characters > most.characters ? next : most), size);
    size = { ...size, partial: options.some((option) => option.partial) };
  }
  sizes.set(value, size);
  return size;
}

function sizeOfFields(object: ObjectValue, keys: Iterable<string>, depth: number): Size {
  const size: Size = { characters: 0, partial: object.open, nonLatin: false };
  for (const key of keys) {
    const value = object.fields.get(key)?.value;
    if (!value || value.kind === "absent") continue;
    size.characters += key.length + '"":,'.length;
    addSize(size, value, depth);
  }
  return bracketed(size);
}

function sizeOfItems(list: ListValue, depth: number): Size {
  const size: Size = { characters: 0, partial: list.open, nonLatin: false };
  for (const item of heaviestTogether(list.items, ({ value }) => sizeOf(value, depth + 1).characters)) {
    size.characters += ",".length;
    addSize(size, item.value, depth);
  }
  return bracketed(size);
}

/** The closing bracket takes the place of the last comma. */
function bracketed(size: Size): Size {
  size.characters = Math.max(size.characters + 1, 2);
  return size;
}
