import type { Fix } from "../../fixes/fix";
import { moveTool, suitableVersions } from "../../fixes/move-tool";
import { bringsCodeExecution } from "../../requests/callers";
import { isBuiltin } from "../../requests/request";
import { isCodeCaller } from "../../requests/tools";
import { judgeModels } from "../../requests/verdicts";
import { together } from "../../values/guard";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule } from "../rule";

const CODE_EXECUTION = builtin("code_execution_20260120", "code_execution");

export const billedCodeExecution: Rule = {
  id: "billed-code-execution",
  severity: "information",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "Code execution is billed only because the web tool beside it is old.",
    details: "Container time is free in a request that has a dynamic-filtering version of web search or web fetch.",
    bad: example([CODE_EXECUTION, builtin("web_search_20250305", "web_search")]),
    good: example([CODE_EXECUTION, builtin("web_search_20260209", "web_search")]),
  },
  check(context) {
    const { request, catalog, report } = context;
    const tools = request.tools.filter(isBuiltin);
    const filters = (family: string): boolean =>
      catalog.versions(family).some((spec) => spec.defaultCallers.some(isCodeCaller));
    const webTools = tools.filter(({ spec }) => filters(spec.family));
    const isUncertain = !request.toolsClosed || request.tools.some((tool) => tool.kind === "unrecognised");
    if (isUncertain || webTools.some(bringsCodeExecution)) return;
    const execution = tools.find(({ spec }) => spec.family === "code_execution");
    const web = execution && webTools.find((tool) => together(tool.when, execution.when));
    const target =
      web && suitableVersions(context, web, web.spec.family).findLast((spec) => spec.defaultCallers.some(isCodeCaller));
    if (!execution || !web || !target) return;

    const direct = judgeModels(request, web.when, (model) =>
      catalog.featureOnModel("programmatic_calls", model).status === "no" ? "error" : undefined,
    );
    const upgrade = moveTool(context, web, target, { direct: direct !== undefined });
    const caller = target.defaultCallers.find(isCodeCaller) ?? "";
    const companion = catalog.tool(caller);
    const follow =
      companion && !direct && !execution.spec.servesCallers.includes(caller)
        ? moveTool(context, execution, companion)
        : undefined;
    const fix: Fix = follow
      ? {
          ...upgrade,
          title: `${upgrade.title} and ${code(caller)}`,
          changes: [...upgrade.changes, ...follow.changes],
          caveat: [upgrade.caveat, follow.caveat].join(" ").trim() || undefined,
        }
      : upgrade;
    report({
      at: web.at,
      when: web.when,
      message: `Code execution is billed beside ${code(web.spec.type)}. It is free beside ${code(target.type)} or later.`,
      url: execution.spec.docs,
      related: [{ at: execution.at, message: "The billed tool" }],
      fixes: [fix],
    });
  },
};
