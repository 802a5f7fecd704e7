import { asSafe } from "../../fixes/fix";
import { moveTool, suitableVersions } from "../../fixes/move-tool";
import { isBuiltin } from "../../requests/request";
import { isRefused } from "../../requests/tool-refusal";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule } from "../rule";

export const legacyTool: Rule = {
  id: "legacy-tool",
  severity: "hint",
  scope: "entry",
  fix: { safe: "moves to a version that is handled the same way" },
  docs: {
    summary: "A tool is at a version that Anthropic has moved on from.",
    details:
      "An older version of a capability-keyed tool is still current and raises nothing. Nor does one arm of a choice between versions.",
    bad: example([builtin("code_execution_20250522", "code_execution")]),
    good: example([builtin("code_execution_20250825", "code_execution")]),
  },
  check(context) {
    for (const tool of context.request.entries.filter(isBuiltin)) {
      const { spec } = tool;
      if (!spec.patterns.includes("legacy")) continue;
      const isFallback = context.request.tools.some(
        (other) => other.spec?.family === spec.family && other.spec !== spec,
      );
      if (isFallback || isRefused(context, tool)) continue;
      const suitable = suitableVersions(context, tool, spec.family).filter(
        (other) => !other.patterns.includes("legacy"),
      );
      const target = suitable.find((other) => other.type === spec.upgradeTo) ?? suitable[0];
      if (!target) continue;
      context.report({
        at: tool.at,
        when: tool.when,
        tag: "deprecated",
        message: `${code(spec.type)} is a legacy version. Move to ${code(target.type)}.`,
        url: spec.docs,
        fixes: () => [asSafe(moveTool(context, tool, target))],
      });
    }
  },
};
