import { asSafe } from "../../fixes/fix";
import { addSearchTool, removeKey } from "../../fixes/plain";
import { sendsBetaFor, toolsOf } from "../../requests/declared-tools";
import { deferralOf, isToolset } from "../../requests/deferral";
import type { Tool } from "../../requests/request";
import { allDeferredSeverity, deferredAt, defersAll } from "../../requests/tool-search";
import { ALWAYS } from "../../values/guard";
import { firstBeside, groupOver, whenTrue } from "../../values/proof";
import { refusal } from "../../wording/refusal";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { DEFERRED_LOOKUP, TOOL_SEARCH } from "./examples";

export const invalidDeferral: Rule = {
  id: "invalid-deferral",
  severity: "error",
  scope: "request",
  fix: { safe: "keeps the search tool loaded" },
  docs: {
    summary: "Tools are deferred in a way that the API does not allow.",
    details:
      "At least one tool must stay loaded, unless the inline tools beta is sent. The search tool itself is never deferred, and a request defers at most 10,000 tools.",
    bad: example([
      builtin("tool_search_tool_bm25_20251119", "tool_search_tool_bm25", { defer_loading: true }),
      DEFERRED_LOOKUP,
    ]),
    good: example([TOOL_SEARCH, DEFERRED_LOOKUP]),
  },
  check(context) {
    if (!checkSearchTools(context)) checkSomethingIsLoaded(context);
    checkCount(context);
  },
};

/** Whether one is deferred, which is then the one mistake. */
function checkSearchTools(context: RuleContext): boolean {
  let isFound = false;
  for (const tool of toolsOf(context, "tool_search")) {
    const when = whenTrue(tool.object, "defer_loading", tool.when);
    if (!when || !context.request.tools.includes(tool)) continue;
    isFound = true;
    const isRefused = defersAll(context) && !sendsBetaFor(context, "tool_definition");
    context.report({
      at: deferredAt(tool),
      when,
      severity: isRefused ? "error" : "warning",
      message: isRefused
        ? `Every tool is deferred, the search tool too, so ${refusal()}. Keep the search tool loaded.`
        : "The search tool is deferred, so Claude cannot use it to find the other tools. Keep it loaded.",
      url: context.catalog.url("tool-search"),
      fixes: [asSafe(removeKey(tool.object, "defer_loading"))],
    });
  }
  return isFound;
}

function checkSomethingIsLoaded(context: RuleContext): void {
  const { request, catalog, report } = context;
  const severity = allDeferredSeverity(context);
  const first = severity && firstBeside(request.tools, ALWAYS);
  if (!first) return;
  report({
    at: deferredAt(first),
    when: first.when,
    severity,
    message: `Every tool is deferred, so ${refusal(severity)}. Add a search tool, and keep the most used tools loaded.`,
    url: catalog.url("tool-search"),
    fixes: addSearchTool(context),
  });
}

function checkCount({ request, catalog, report }: RuleContext): void {
  const { max, source } = catalog.constraints.deferredTools;
  if (request.tools.length <= max) return;
  const group = groupOver(
    max,
    request.tools.filter((tool) => !isToolset(tool) && deferralOf(tool) === "deferred"),
  );
  if (!group) return;
  report({
    at: deferredAt(group.items[max] as Tool),
    when: group.when,
    message: `The request defers ${group.items.length} tools and the limit is ${max}, so ${refusal()}. Send fewer.`,
    url: catalog.url(source),
  });
}
