import { adoptSearch, isSearchTool, searchVariants } from "../../fixes/adopt-search";
import type { Context } from "../../requests/context";
import type { Tool } from "../../requests/request";
import { estimateTool, heaviestTogether, modelToCountFor, pinnedTools, SEARCH_PAYS_FROM } from "../../tokens/estimate";
import { defersNothing } from "../../tokens/plan-deferral";
import { keyAt } from "../../values/read";
import { roughly } from "../../wording/words";
import { builtin, customTool, example } from "../examples";
import type { Rule } from "../rule";

const NAMES = ["orders", "invoices", "refunds", "customers", "products", "stock", "carts", "coupons", "fees", "taxes"];

export const toolSearchAdvised: Rule = {
  id: "tool-search-advised",
  severity: "information",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "The request loads so many tool definitions that tool search would pay.",
    details:
      "It is raised from 10 tools, or an estimated 10,000 tokens of definitions, where nothing is deferred and there is no search tool. The computer and browser toolsets do not count. It is silent where the model, platform or endpoint lacks tool search, and where a part of the list cannot be read.",
    bad: example(NAMES.map((name) => customTool(`list_${name}`))),
    good: example([
      builtin("tool_search_tool_regex_20251119", "tool_search_tool_regex"),
      ...NAMES.map((name, index) => customTool(`list_${name}`, index < 3 ? {} : { defer_loading: true })),
    ]),
  },
  check(context) {
    const { request, catalog, report } = context;
    if (request.tools.some(isSearchTool) || !defersNothing(request)) return;
    const reason = reasonFor(context);
    const variants = reason ? searchVariants(context) : [];
    if (variants.length === 0) return;
    report({
      at: keyAt(request.body, "tools"),
      message: `${reason} loaded on every request. With tool search, Claude starts with the few most used and looks up the others, which saves context and helps it choose.`,
      url: catalog.url("tool-search"),
      fixes: () => variants.map((variant) => adoptSearch(context, variant)),
    });
  },
};

/** Tools are counted first, so that a long list is never measured. */
function reasonFor({ request, catalog }: Context): string | undefined {
  const tools = request.tools.filter((tool) => !tool.spec?.toolset);
  const total = (weigh: (tool: Tool) => number): number =>
    heaviestTogether(tools, weigh).reduce((sum, tool) => sum + weigh(tool), 0);
  const count = total((tool) => (tool.spec?.family === "mcp" ? Math.max(pinnedTools(tool).length, 1) : 1));
  if (count >= SEARCH_PAYS_FROM.tools) return `${count} tool definitions are`;
  const model = modelToCountFor(request, catalog);
  const tokens = total((tool) => estimateTool(tool, catalog, model).loaded);
  if (tokens < SEARCH_PAYS_FROM.tokens) return undefined;
  return `An estimated ${roughly(tokens)} tokens of tool definitions are`;
}
