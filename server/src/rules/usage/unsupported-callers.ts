import { allowDirectOnly } from "../../fixes/plain";
import { calledFromCode, callsOnModel, callsOnPlatform } from "../../requests/callers";
import { toolsOf } from "../../requests/declared-tools";
import { isBuiltin, type Tool } from "../../requests/request";
import { isRefused } from "../../requests/tool-refusal";
import { platformLabel, platformsFor, relatedPlatform } from "../../requests/verdicts";
import { together } from "../../values/guard";
import { keyAt } from "../../values/read";
import { refusal } from "../../wording/refusal";
import { example } from "../examples";
import type { Report, Rule, RuleContext } from "../rule";
import { LOOKUP, SCRIPTED_LOOKUP } from "./examples";

export const unsupportedCallers: Rule = {
  id: "unsupported-callers",
  severity: "error",
  scope: "entry",
  fix: "unsafe",
  docs: {
    summary: "The model or platform cannot call tools from code.",
    details:
      "It is reported once for a request's custom tools, and not where a finding on its code execution tool already says so.",
    bad: example([SCRIPTED_LOOKUP], { model: "claude-haiku-4-5" }),
    good: example([LOOKUP], { model: "claude-haiku-4-5" }),
  },
  check(context) {
    const called = calledFromCode(context).filter((tool) => tool.kind === "custom");
    // The verdict depends on the guard alone, and most tools have none.
    const always = called.find((tool) => tool.when.length === 0);
    for (const tool of called.filter((one) => one === always || one.when.length > 0)) {
      const problem = problemOf(context, tool);
      if (!problem) continue;
      const at = keyAt(tool.object, "allowed_callers");
      context.report({ ...problem, at, when: tool.when, fixes: [allowDirectOnly(called)] });
      return;
    }
  },
};

function problemOf(context: RuleContext, tool: Tool): Omit<Report, "at"> | undefined {
  const { request, catalog } = context;
  const runners = toolsOf(context, "code_execution")
    .filter(isBuiltin)
    .filter((runner) => together(runner.when, tool.when));
  if (runners.some((runner) => isRefused(context, runner))) return undefined;
  const url = catalog.url("programmatic");
  const onPlatform = callsOnPlatform(context, tool);
  if (onPlatform) {
    return {
      url,
      severity: onPlatform.severity,
      message: `${platformLabel(platformsFor(request, tool.when), catalog)} has no programmatic calls, so ${refusal(onPlatform.severity)}. Allow direct calls only, or send it to the Claude API.`,
      related: relatedPlatform(request),
    };
  }
  const onModel = callsOnModel(context, tool);
  if (!onModel) return undefined;
  const { spec } = onModel.model;
  if (runners.some((runner) => catalog.modelSupport(runner.spec, spec, "claude_api").status === "degraded"))
    return undefined;
  return {
    url,
    severity: onModel.severity,
    message: `${spec.label} cannot call tools from code, so ${refusal()}. Allow direct calls only, or use a larger model.${onModel.caveat}`,
    related: onModel.related,
  };
}
