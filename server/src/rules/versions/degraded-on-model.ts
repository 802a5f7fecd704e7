import { moveTool } from "../../fixes/move-tool";
import { bringsCodeExecution } from "../../requests/callers";
import { isBuiltin } from "../../requests/request";
import { isCalledFromCode } from "../../requests/tools";
import { judgeModels } from "../../requests/verdicts";
import { together } from "../../values/guard";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule } from "../rule";

export const degradedOnModel: Rule = {
  id: "degraded-on-model",
  severity: "information",
  scope: "entry",
  fix: "unsafe",
  docs: {
    summary: "The model accepts this version but runs it with less.",
    details:
      "On Haiku 4.5 the newer code execution versions act as `code_execution_20250825`. It is a warning when a tool of the request is to be called from code, which then does not happen.",
    bad: example([builtin("code_execution_20260120", "code_execution")], { model: "claude-haiku-4-5" }),
    good: example([builtin("code_execution_20250825", "code_execution")], { model: "claude-haiku-4-5" }),
  },
  check(context) {
    const { request, catalog, report } = context;
    for (const tool of request.entries.filter(isBuiltin)) {
      const { spec } = tool;
      // What the web tools lose is settled by their `allowed_callers`, which `unsupported-model` checks.
      if (bringsCodeExecution(tool)) continue;
      const reliant = spec.degradesTo
        ? request.tools.find(
            (other) => other.kind === "custom" && isCalledFromCode(other) && together(tool.when, other.when),
          )
        : undefined;
      const verdict = judgeModels(request, tool.when, (model, platform) =>
        catalog.modelSupport(spec, model, platform).status === "degraded"
          ? reliant
            ? "warning"
            : "information"
          : undefined,
      );
      if (!verdict) continue;
      const { label } = verdict.model.spec;
      const fallback = catalog.tool(spec.degradesTo ?? "");
      const effect = fallback
        ? `On ${label}, ${code(spec.type)} acts as ${code(fallback.type)}, with no programmatic calls and no kept state.`
        : `On ${label}, ${code(spec.type)} works with less. ${catalog.modelSupport(spec, verdict.model.spec, "claude_api").note ?? ""}`.trim();
      report({
        at: tool.at,
        when: tool.when,
        severity: verdict.severity,
        message: `${effect}${reliant ? ` ${code(reliant.name ?? "A tool")} will not be called from code; use a larger model.` : ""}${verdict.caveat}`,
        url: spec.docs,
        related: [...verdict.related, ...(reliant ? [{ at: reliant.at, message: "To be called from code" }] : [])],
        fixes: () =>
          fallback && !reliant
            ? [{ ...moveTool(context, tool, fallback), caveat: "A larger model would lose those features too." }]
            : [],
      });
    }
  },
};
