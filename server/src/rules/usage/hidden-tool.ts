import { addSearchTool } from "../../fixes/plain";
import { blocksOf } from "../../requests/conversation";
import { absenceSeverity, mayHave, sendsBetaFor } from "../../requests/declared-tools";
import { deferralOf, isToolset } from "../../requests/deferral";
import { allDeferredSeverity, deferredAt } from "../../requests/tool-search";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";
import { DEFERRED_LOOKUP, TOOL_SEARCH } from "./examples";

/** A tool of the user's own that may answer with `tool_reference` blocks. */
const OWN_SEARCH = /(?:search|find|load|discover|lookup).*tool|tool.*(?:search|find|load|discover|lookup)/i;

export const hiddenTool: Rule = {
  id: "hidden-tool",
  severity: "information",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "Tools are deferred, but nothing in the request can find them.",
    details:
      "The API accepts this. Claude sees a deferred tool only after a search tool finds it, one of your tools returns a `tool_reference` to it, or a `tool_addition` offers it.",
    bad: example([customTool("greet"), DEFERRED_LOOKUP]),
    good: example([TOOL_SEARCH, DEFERRED_LOOKUP]),
  },
  check(context) {
    const { request, catalog, report } = context;
    // Token counting takes no search tool.
    if (request.endpoint === "count_tokens") return;
    const hidden = request.tools.find(
      (tool) =>
        (tool.object.fields.has("defer_loading") || isToolset(tool)) &&
        /^(?:deferred|mixed)$/.test(deferralOf(tool)) &&
        // A client toolset that is deferred in part is `invalid-toolset-config`'s finding.
        !(tool.spec?.toolset && deferralOf(tool) === "mixed"),
    );
    if (!hidden || mayHave(context, "tool_search", hidden.when)) return;
    if (!absenceSeverity(context) || allDeferredSeverity(context)) return;
    const isOffered =
      sendsBetaFor(context, "tool_addition") ||
      blocksOf(context, "tool_reference", "tool_addition").length > 0 ||
      request.tools.some(({ name = "" }) => OWN_SEARCH.test(name.slice(0, 128)));
    if (isOffered) return;
    report({
      at: deferredAt(hidden),
      when: hidden.when,
      message:
        "The request has no search tool, so Claude will not see its deferred tools unless one of yours returns a `tool_reference` to them. Add a search tool.",
      url: catalog.url("tool-search"),
      fixes: addSearchTool(context),
    });
  },
};
