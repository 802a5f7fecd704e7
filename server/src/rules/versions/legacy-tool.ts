import type { ToolSpec } from "../../catalog/types";
import { asSafe } from "../../fixes/fix";
import { moveTool, suitableVersions } from "../../fixes/move-tool";
import { isBuiltin } from "../../requests/request";
import { isRefused } from "../../requests/tool-refusal";
import { severityOfSupport } from "../../requests/verdicts";
import { optionsOf } from "../../values/choice";
import { textOf } from "../../values/read";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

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
        (other) => !other.patterns.includes("legacy") && !isRefusedByNamedModel(context, other),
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

/** A model that a wrapper is given proves no mistake, but advice must not go against it. */
function isRefusedByNamedModel({ request, catalog }: RuleContext, spec: ToolSpec): boolean {
  const written = optionsOf(request.model).map(({ value }) => catalog.matchModel(textOf(value) ?? ""));
  return [...written, ...request.models.map(({ match }) => match)].some(
    (match) => match?.spec && severityOfSupport(catalog.modelSupport(spec, match.spec, "claude_api")),
  );
}
