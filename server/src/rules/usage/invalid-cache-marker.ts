import { asSafe, type Fix } from "../../fixes/fix";
import { removeKey, setKey } from "../../fixes/plain";
import { type Marker, markersOf } from "../../requests/cache-markers";
import { perRequest } from "../../requests/context";
import { deferralOf, isToolset } from "../../requests/deferral";
import type { Tool } from "../../requests/request";
import { type Guard, implies } from "../../values/guard";
import { givenOptions, whenTrue } from "../../values/proof";
import { get, isMissing, provenOptions, textOf } from "../../values/read";
import { Verbatim } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code, listOf } from "../../wording/words";
import { builtin, customTool, example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { DEFERRED_LOOKUP, TOOL_SEARCH } from "./examples";

const MARKER = { cache_control: { type: "ephemeral" } };

export const invalidCacheMarker: Rule = {
  id: "invalid-cache-marker",
  severity: "error",
  scope: "entry",
  fix: { safe: "sets the `type`, or moves the marker to the last loaded tool" },
  docs: {
    summary: "A `cache_control` marker is malformed, or stands on a deferred tool.",
    details:
      "Its `type` is `ephemeral`, and its `ttl` is `5m` or `1h`. A deferred tool is not part of the cached prefix, so the marker belongs on the last loaded tool.",
    bad: example([TOOL_SEARCH, customTool("look_up_order", { defer_loading: true, ...MARKER })]),
    good: example([builtin("tool_search_tool_bm25_20251119", "tool_search_tool_bm25", MARKER), DEFERRED_LOOKUP]),
  },
  check(context) {
    for (const marker of markersOf(context)) {
      checkShape(context, marker);
      if (marker.tool) checkDeferral(context, marker, marker.tool);
    }
  },
};

function checkShape({ catalog, report }: RuleContext, { object, at, when: given }: Marker): void {
  const { type, shortTtl, longTtl, source } = catalog.constraints.cacheMarkers;
  const url = catalog.url(source);
  for (const { value, when } of provenOptions(get(object, "type"), given)) {
    if (value.kind === "unknown" || textOf(value) === type) continue;
    const message = `A cache marker's \`type\` must be ${code(type)}, so ${refusal()}.`;
    report({
      at: value.kind === "absent" ? at : value.at,
      when,
      message,
      url,
      fixes: [asSafe(setKey(object, "type", type))],
    });
  }
  const ttls = [shortTtl, longTtl];
  for (const { value, when } of givenOptions(get(object, "ttl"), given)) {
    if (ttls.includes(textOf(value) ?? "")) continue;
    report({
      at: value.at,
      when,
      message: `A cache marker's \`ttl\` must be ${listOf(ttls, "or")}, so ${refusal()}.`,
      url,
      fixes: ttls.map((ttl) => setKey(object, "ttl", ttl, "The lifetime sets the price of a cache write.")),
    });
  }
}

function checkDeferral(context: RuleContext, marker: Marker, tool: Tool): void {
  const when = whenDeferred(marker, tool);
  if (!when) return;
  // The quoted refusal is for a tool's own flag. For a toolset the docs only forbid it.
  const severity = isToolset(tool) ? "warning" : "error";
  context.report({
    at: marker.at,
    when,
    severity,
    message: `A deferred tool cannot carry \`cache_control\`, so ${refusal(severity)}. Put the marker on the last loaded tool.`,
    url: context.catalog.url(isToolset(tool) ? "tool-reference" : "tool-search"),
    fixes: () => moveMarker(context, marker).map(asSafe),
  });
}

function whenDeferred({ when }: Marker, tool: Tool): Guard | undefined {
  if (tool.spec?.toolset) return deferralOf(tool) === "deferred" ? when : undefined;
  return isToolset(tool) ? undefined : whenTrue(tool.object, "defer_loading", when);
}

const lastLoaded = perRequest(({ request }) => request.tools.findLast((tool) => deferralOf(tool) === "loaded"));

function moveMarker(context: RuleContext, { holder, object, when }: Marker): Fix[] {
  const target = lastLoaded(context);
  const written = holder.fields.get("cache_control")?.entry?.valueAt;
  const isCached = target !== undefined && !isMissing(get(target.object, "cache_control"));
  const removal = removeKey(
    holder,
    "cache_control",
    isCached ? undefined : "The tools are then not cached on their own.",
  );
  if (!target || isCached || !written || !implies(when, target.when)) return [removal];
  // A name in the marker's place may be out of scope at the other tool, so the literal is copied.
  const isLiteral = [...object.fields.values()].every(({ value }) => value.kind === "string") && !object.open;
  const value = isLiteral
    ? Object.fromEntries([...object.fields].map(([key, field]) => [key, textOf(field.value) ?? ""]))
    : new Verbatim(written);
  return [
    {
      title: `Move it to ${code(target.name ?? target.spec?.type ?? "the last loaded tool")}`,
      changes: [...removal.changes, { op: "set", object: target.object, key: "cache_control", value }],
      caveat: isLiteral ? undefined : "Check that the marker's names are in scope there.",
    },
    removal,
  ];
}
