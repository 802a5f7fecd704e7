import { toolsOf } from "../../requests/declared-tools";
import { whenGiven } from "../../values/proof";
import { get, isMissing, provenMembers, textOf } from "../../values/read";
import type { Value } from "../../values/value";
import { builtin, example } from "../examples";
import type { Rule } from "../rule";

const ADVISOR = builtin("advisor_20260301", "advisor", { model: "claude-opus-5", caching: { type: "ephemeral" } });
const BETAS = ["advisor-tool-2026-03-01", "context-management-2025-06-27"];
const CLEAR_THINKING = { type: "clear_thinking_20251015" };

export const degradedAdvisor: Rule = {
  id: "degraded-advisor",
  severity: "information",
  scope: "request",
  docs: {
    summary: "A context edit works against the advisor.",
    details:
      "Clearing tool uses is not fully compatible with the advisor. Clearing thinking changes what the advisor reads on each turn, so its `caching` misses unless `keep` is `all`.",
    bad: example([ADVISOR], { betas: BETAS, context_management: { edits: [CLEAR_THINKING] } }),
    good: example([ADVISOR], { betas: BETAS, context_management: { edits: [{ ...CLEAR_THINKING, keep: "all" }] } }),
  },
  check(context) {
    const { request, catalog, report } = context;
    for (const tool of toolsOf(context, "advisor")) {
      for (const edit of provenMembers(get(request.body, "context_management", "edits"), tool.when)) {
        const type = get(edit.value, "type");
        const place = { at: type.at, url: catalog.url("advisor"), related: [{ at: tool.at, message: "The advisor" }] };
        if (textOf(type)?.startsWith("clear_tool_uses_")) {
          const message = "Clearing tool uses is not fully compatible with the advisor tool. Check the two together.";
          return report({ ...place, when: edit.when, message });
        }
        const when = textOf(type)?.startsWith("clear_thinking_") && whenGiven(tool.object, "caching", edit.when);
        if (when && dropsThinking(get(edit.value, "keep"))) {
          const message = "Clearing thinking makes the advisor's cache miss. Set `keep` to `all`, or remove `caching`.";
          return report({ ...place, when, message });
        }
      }
    }
  },
};

function dropsThinking(keep: Value): boolean {
  return isMissing(keep) || textOf(get(keep, "type")) === "thinking_turns";
}
