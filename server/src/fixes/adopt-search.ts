/** Adopts tool search: adds the search tool, and defers all but a few tools. */

import type { Catalog, ToolSpec } from "../catalog/types";
import type { Context } from "../requests/context";
import type { Request, Tool } from "../requests/request";
import { type Cursor, type DeferralPlan, planDeferral } from "../tokens/plan-deferral";
import { ALWAYS } from "../values/guard";
import { getOrCompute } from "../values/memo";
import { get, isMissing, toJson } from "../values/read";
import { type Change, type ObjectValue, type Value, Verbatim, type Written } from "../values/value";
import { listOf } from "../wording/words";
import { addFirst } from "./add-first";
import type { Fix } from "./fix";
import { suitableVersions } from "./move-tool";

const FAMILY = "tool_search";
const MAX_NAMED = 8;
const variantsByRequest = new WeakMap<Request, readonly ToolSpec[]>();
const ONE_TEXT = "One piece of code builds all of these tools, so set `defer_loading` there for the less used ones.";

/** A search tool of any version, also of one that the catalog lacks. */
export function isSearchTool(tool: Tool): boolean {
  return tool.type?.value.startsWith(FAMILY) ?? false;
}

/** The newest version of each search variant that the request's endpoint, models and platforms take. */
export function searchVariants(context: Context): readonly ToolSpec[] {
  return getOrCompute(variantsByRequest, context.request, () => findVariants(context));
}

function findVariants(context: Context): ToolSpec[] {
  const { tools, endpoint } = context.request;
  if (!tools[0] || endpoint === "converse" || endpoint === "count_tokens") return [];
  const suitable = suitableVersions(context, { ...tools[0], when: ALWAYS }, FAMILY);
  const versions = context.catalog.versions(FAMILY).filter((spec) => suitable.includes(spec));
  return [...new Map(versions.map((spec) => [spec.name, spec])).values()];
}

/** Without `search`, the request has its search tool already. The fix has no changes where nothing can be deferred. */
export function adoptSearch(context: Context, search: ToolSpec | undefined, cursor?: Cursor): Fix {
  return {
    title: search ? `Adopt tool search (${variantName(search)})` : "Defer all but a few tools",
    remark: "Editing `tools` empties the prompt cache once.",
    ...workOut(context, search, cursor),
  };
}

function variantName({ type, name }: ToolSpec): string {
  return (name ?? type).replace(`${FAMILY}_tool_`, "").replace("bm25", "BM25");
}

function workOut(context: Context, search: ToolSpec | undefined, cursor?: Cursor): Omit<Fix, "title"> {
  const plan = planDeferral(context, cursor);
  const moved = new Set(plan.deferred.map(({ tool }) => tool.object.at));
  // Another request that sends the same definitions would lose them without a search tool of its own.
  const sharing = context.requests.filter(
    ({ tools, via }) => via !== "none" && tools.some((tool) => moved.has(tool.object.at)) && !tools.some(isSearchTool),
  );
  // Token counting takes deferred tools, but no search tool.
  const unsearched = sharing.filter(({ endpoint }) => endpoint !== "count_tokens");
  const variant = search ?? context.request.tools.find(isSearchTool)?.spec;
  const needy = search ? [...new Set([context.request, ...unsearched])] : unsearched;
  const isPossible = needy.every((request) => searchVariants({ ...context, request }).length > 0);
  if (moved.size === 0 && plan.loaded.length > MAX_NAMED) return { changes: [], withheld: ONE_TEXT };
  if (moved.size === 0 || !variant) return { changes: [] };
  if (!isPossible)
    return { changes: [], withheld: "Another request sends these tools to a model or platform without tool search." };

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
      ...addFirst(
        needy,
        entry,
        sharing.filter((request) => !unsearched.includes(request)),
      ),
      ...plan.deferred.flatMap(({ tool, except }) => defer(tool, except)),
      ...marker.changes,
    ],
    caveat: `${loaded} Claude must search for the others, so name their kinds in the system prompt, and send the search blocks of each response back unchanged.`,
  };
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
