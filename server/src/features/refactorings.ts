/** Changes that a person may want though nothing is wrong. The caller verifies and writes them. */
import type { Analysis } from "../analysis/analyze";
import type { ToolSpec } from "../catalog/types";
import { adoptSearch, isSearchTool, searchVariants } from "../fixes/adopt-search";
import { callFromCode } from "../fixes/call-from-code";
import type { Fix } from "../fixes/fix";
import { moveTool, suitableVersions } from "../fixes/move-tool";
import type { Context } from "../requests/context";
import { type BuiltinTool, isBuiltin } from "../requests/request";
import { isCodeCaller } from "../requests/tools";
import { type Cursor, defersNothing } from "../tokens/plan-deferral";
import { optionsOf } from "../values/choice";
import { compatible } from "../values/guard";
import { get, isMissing } from "../values/read";
import { code } from "../wording/words";
import { covers } from "./calls";

export function refactoringsAt(analysis: Analysis, offset: number): Fix[] {
  const { catalog, today } = analysis;
  const requests = [...analysis.foreignRequests, ...analysis.requests];
  const cursor: Cursor = (span) => covers(span, analysis.source, offset);
  // Requests that share a tool offer the same refactorings, each of which serves them all.
  const fixes = new Map<string, Fix>();
  for (const request of requests) {
    const context = { request, requests, catalog, today };
    const tools = request.entries.filter((tool) => cursor(tool.object.at) || cursor(tool.at));
    const offered = [
      ...tools.flatMap((tool) =>
        isBuiltin(tool) ? otherVersions(context, tool) : (callFromCode(context, tool) ?? []),
      ),
      ...(tools.length > 0 || isOnList(context, cursor) ? toolSearch(context, cursor) : []),
    ];
    for (const fix of offered) if (!fixes.has(fix.title) || fixes.get(fix.title)?.withheld) fixes.set(fix.title, fix);
  }
  return [...fixes.values()];
}

function isOnList({ request: { body } }: Context, cursor: Cursor): boolean {
  const field = body.fields.get("tools");
  if (!field) return false;
  return [field.entry?.at ?? field.keyAt, ...optionsOf(field.value).map(({ value }) => value.at)].some(cursor);
}

function toolSearch(context: Context, cursor: Cursor): Fix[] {
  const { request } = context;
  const fixes = request.tools.some(isSearchTool)
    ? defersNothing(request)
      ? [adoptSearch(context, undefined, cursor)]
      : []
    : searchVariants(context).map((variant) => adoptSearch(context, variant, cursor));
  return fixes.filter((fix) => fix.changes.length > 0 || fix.withheld);
}

function otherVersions(context: Context, tool: BuiltinTool): Fix[] {
  const { request, catalog } = context;
  const current = catalog.tool(tool.spec.aliasOf ?? tool.spec.type) ?? tool.spec;
  const siblings = request.entries.filter((other) => other.spec?.family === current.family && other.spec !== tool.spec);
  // Code that chooses between versions has its reason for each arm.
  if (siblings.some((other) => !compatible(other.when, tool.when))) return [];
  const suitable = suitableVersions(context, tool, current.family);
  const versions = catalog.versions(current.family).filter((spec) => suitable.includes(spec));
  return versions.toReversed().flatMap((target) => {
    const isVariant = target.patterns.includes("variant") && target.name !== current.name;
    if (isVariant) return [moveTool(context, tool, target, { title: `Switch to ${code(target.type)}` })];
    return (target.date ?? "") > (current.date ?? "") && !target.patterns.includes("legacy")
      ? upgrades(context, tool, target)
      : [];
  });
}

function upgrades(context: Context, tool: BuiltinTool, target: ToolSpec): Fix[] {
  const title = `Upgrade to ${code(target.type)}`;
  const startsFiltering =
    target.defaultCallers.some(isCodeCaller) &&
    !tool.spec.defaultCallers.some(isCodeCaller) &&
    isMissing(get(tool.object, "allowed_callers"));
  const upgrade = moveTool(context, tool, target, { title });
  if (!startsFiltering) return [upgrade];
  return [upgrade, moveTool(context, tool, target, { title: `${title}, keeping direct calls`, direct: true })];
}
