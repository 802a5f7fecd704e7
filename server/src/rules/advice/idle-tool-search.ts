import { adoptSearch, isSearchTool } from "../../fixes/adopt-search";
import { isBuiltin } from "../../requests/request";
import { isRefused } from "../../requests/tool-refusal";
import { defersNothing } from "../../tokens/plan-deferral";
import { get, membersOf, textOf } from "../../values/read";
import type { ObjectValue } from "../../values/value";
import { code } from "../../wording/words";
import { builtin, customTool, example } from "../examples";
import type { Rule } from "../rule";

const SEARCH = builtin("tool_search_tool_bm25_20251119", "tool_search_tool_bm25");

export const idleToolSearch: Rule = {
  id: "idle-tool-search",
  severity: "hint",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A search tool has nothing to find, since no tool is deferred.",
    details:
      "Tool search finds only tools marked `defer_loading: true`. Without any, it costs tokens and does nothing.",
    bad: example([SEARCH, customTool("list_orders")]),
    good: example([SEARCH, customTool("list_orders", { defer_loading: true })]),
  },
  check(context) {
    const { request, catalog, report } = context;
    const search = request.tools.find(isSearchTool);
    if (!search || !isBuiltin(search) || !defersNothing(request)) return;
    if (addsTools(request.body) || isRefused(context, search)) return;
    report({
      at: search.at,
      when: search.when,
      tag: "unnecessary",
      message: `No tool is deferred, so ${code(search.spec.type)} costs tokens and finds nothing. Set \`defer_loading\` on the less used tools, or remove it.`,
      url: catalog.url("tool-search"),
      fixes: () => [
        adoptSearch(context, undefined),
        {
          title: `Remove ${code(search.spec.type)}`,
          changes: [{ op: "remove", item: search.item }],
          caveat: "Any request that shares this list loses the search tool too.",
        },
      ],
    });
  },
};

/** A tool added in the course of the conversation may be deferred. */
function addsTools(body: ObjectValue): boolean {
  return membersOf(get(body, "messages")).members.some(({ value }) =>
    membersOf(get(value, "content")).members.some((block) => textOf(get(block.value, "type")) === "tool_addition"),
  );
}
