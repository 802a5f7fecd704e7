/** Adopts tool search: adds the search tool, and defers all but a few tools. */
import type { Catalog, ToolSpec } from "../catalog/types";
import type { Context } from "../requests/context";
import type { Request, Tool } from "../requests/request";
import { type Cursor, type DeferralPlan, planDeferral } from "../tokens/plan-deferral";
import { optionsOf } from "../values/choice";
import { ALWAYS } from "../values/guard";
import { get, isMissing, toJson } from "../values/read";
import { type Change, type ObjectValue, type Value, Verbatim, type Written } from "../values/value";
import { listOf } from "../wording/words";
import type { Fix } from "./fix";
import { suitableVersions } from "./move-tool";

const FAMILY = "tool_search";
const MAX_NAMED = 8;

/** A search tool of any version, also of one that the catalog lacks. */
export function isSearchTool(tool: Tool): boolean {
  return tool.type?.value.startsWith(FAMILY) ?? false;
}

/** The newest version of each search variant that the request's endpoint, models and platforms take. */
export function searchVariants(context: Context): ToolSpec[] {
  const { tools, endpoint } = context.request;
  if (!tools[0] || endpoint === "converse" || endpoint === "count_tokens") return [];
  const suitable = suitableVersions(context, { ...tools[0], when: ALWAYS }, FAMILY);
  const versions = context.catalog.versions(FAMILY).filter((spec) => suitable.includes(spec));
  return [...new Map(versions.map((spec) => [spec.name, spec])).values()];
}

/**
 * Without `search`, the request has its search tool already. The fix has no changes where nothing can be deferred.
 * It is worked out when first read, since advice is given on every keystroke and seldom taken.
 */
export function adoptSearch(context: Context, search: ToolSpec | undefined, cursor?: Cursor): Fix {
  let worked: Omit<Fix, "title"> | undefined;
  const body = (): Omit<Fix, "title"> => {
    worked ??= workOut(context, search, cursor);
    return worked;
  };
  return {
    title: search ? `Adopt tool search (${variantName(search)})` : "Defer all but a few tools",
    get changes(): Fix["changes"] {
      return body().changes;
    },
    get caveat(): Fix["caveat"] {
      return body().caveat;
    },
    remark: "Editing `tools` empties the prompt cache once.",
  };
}

function variantName({ type, name }: ToolSpec): string {
  return (name ?? type).replace(`${FAMILY}_tool_`, "").replace("bm25", "BM25");
}

function workOut(context: Context, search: ToolSpec | undefined, cursor?: Cursor): Omit<Fix, "title"> {
  const plan = planDeferral(context, cursor);
  const moved = new Set(plan.deferred.map(({ tool }) => tool.object.at));
  // Another request that sends the same definitions would lose them without a search tool of its own.
  const unsearched = context.requests.filter(
    ({ tools, via }) => via !== "none" && tools.some((tool) => moved.has(tool.object.at)) && !tools.some(isSearchTool),
  );
  const variant = search ?? context.request.tools.find(isSearchTool)?.spec;
  const needy = search ? [...new Set([context.request, ...unsearched])] : unsearched;
  const isPossible = needy.every((request) => searchVariants({ ...context, request }).length > 0);
  if (moved.size === 0 || !variant || !isPossible) return { changes: [] };

  const marker = moveMarker(context.request, plan, context.catalog);
  const entry = { type: variant.type, name: variant.name, ...(search && marker.homeless) };
  const { kept } = plan;
  const more = kept.length > MAX_NAMED ? ` and ${kept.length - MAX_NAMED} more` : "";
  const loaded =
    kept.length > 0
      ? `${listOf(kept.slice(0, MAX_NAMED))}${more} ${kept.length > 1 ? "stay" : "stays"} loaded; keep the most used ones so.`
      : "Only the search tool stays loaded.";
  return {
    changes: [
      ...addFirst(needy, entry),
      ...plan.deferred.flatMap(({ tool, except }) => defer(tool, except)),
      ...marker.changes,
    ],
    caveat: `${loaded} Claude must search for the others, so name their kinds in the system prompt, and send the search blocks of each response back unchanged.`,
  };
}

/** A list that takes in another by a spread gets the entry through that one. */
function addFirst(requests: readonly Request[], entry: Written): Change[] {
  const lists = requests
    .flatMap(({ body }) => optionsOf(get(body, "tools")))
    .flatMap(({ value }) => (value.kind === "list" && value.items.length > 0 ? [value] : []));
  const layouts = new Set(lists.map((list) => list.layout));
  return lists
    .filter(
      ({ items, layout }) => !items.some(({ entry }) => entry && entry.layout !== layout && layouts.has(entry.layout)),
    )
    .map((list) => ({ op: "add", list, value: entry, before: 0 }));
}

function defer({ object, spec }: Tool, except: readonly string[]): Change[] {
  if (spec?.family !== "mcp") return [{ op: "set", object, key: "defer_loading", value: true }];
  const loaded = Object.fromEntries(except.map((name) => [name, { defer_loading: false }]));
  return merge(object, { default_config: { defer_loading: true }, ...(except.length > 0 && { configs: loaded }) });
}

type Settings = { readonly [key: string]: Settings | boolean };

/** Sets nested keys, keeping the others of an object that is there already. */
function merge(object: ObjectValue, settings: Settings): Change[] {
  return Object.entries(settings).flatMap(([key, value]): Change[] => {
    const present = get(object, key);
    return typeof value === "object" && present.kind === "object"
      ? merge(present, value)
      : [{ op: "set", object, key, value }];
  });
}

/** A deferred tool may not carry a cache marker. The last marker goes to the last loaded tool, or else is `homeless`. */
function moveMarker(
  { tools }: Request,
  plan: DeferralPlan,
  catalog: Catalog,
): { changes: Change[]; homeless?: { cache_control: Written } } {
  const key = "cache_control";
  const isMarked = ({ object }: Tool): boolean => object.fields.has(key) && !isMissing(get(object, key));
  const deferred = plan.deferred.map(({ tool }) => tool);
  const changes = deferred.filter(isMarked).map(({ object }): Change => ({ op: "unset", object, key }));
  const last = tools.findLast(isMarked);
  if (!last || !deferred.includes(last)) return { changes };
  const value = copyOf(get(last.object, key), last.object);
  const heir = plan.loaded.findLast(
    ({ when, spec }) => when.length === 0 && (spec?.fields ?? catalog.customToolFields)[key] !== undefined,
  );
  if (!heir) return { changes, homeless: { cache_control: value } };
  return { changes: isMarked(heir) ? changes : [...changes, { op: "set", object: heir.object, key, value }] };
}

function copyOf(marker: Value, holder: ObjectValue): Written {
  return toJson(marker) ?? new Verbatim(holder.fields.get("cache_control")?.entry?.valueAt ?? marker.at);
}
