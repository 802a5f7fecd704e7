import { asSafe, type Fix } from "../../fixes/fix";
import { moveTool, suitableVersions } from "../../fixes/move-tool";
import { bringsCodeExecution, callsOnModel } from "../../requests/callers";
import { type BuiltinTool, isBuiltin } from "../../requests/request";
import { modelRefusal, platformRefusal } from "../../requests/tool-refusal";
import { isCalledFromCode, isCodeCaller } from "../../requests/tools";
import { platformsFor } from "../../requests/verdicts";
import { code } from "../../wording/words";
import { builtin, DISPLAY, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

export const unsupportedModel: Rule = {
  id: "unsupported-model",
  severity: "error",
  scope: "entry",
  fix: {
    safe: "moves to a version that is handled the same way, or keeps a web tool with default callers to direct calls",
  },
  docs: {
    summary: "The model does not take this version of the tool.",
    details:
      'It is an error where a source states the refusal, and a warning where the pair is only missing from an official list or the model is only a default. The dynamic-filtering web tools run through code execution, so on a model without programmatic calls they need `allowed_callers: ["direct"]`.',
    bad: example([builtin("computer_20250124", "computer", DISPLAY)], {
      model: "claude-sonnet-4-6",
      betas: ["computer-use-2025-01-24"],
    }),
    good: example([builtin("computer_20251124", "computer", DISPLAY)], {
      model: "claude-sonnet-4-6",
      betas: ["computer-use-2025-11-24"],
    }),
  },
  check(context) {
    for (const tool of context.request.entries.filter(isBuiltin)) {
      if (platformRefusal(context, tool)?.severity === "error") continue;
      checkVersion(context, tool);
      if (bringsCodeExecution(tool) && isCalledFromCode(tool) && tool.form !== "fragment")
        checkFiltering(context, tool);
    }
  },
};

function checkVersion(context: RuleContext, tool: BuiltinTool): void {
  const verdict = modelRefusal(context, tool);
  if (!verdict) return;
  const { spec } = tool;
  const { model } = verdict;
  const cells = platformsFor(context.request, tool.when, model).map((platform) =>
    context.catalog.modelSupport(spec, model.spec, platform),
  );
  const refusal = cells.find((cell) => cell.status === "no");
  const [target] = suitableVersions(context, tool, spec.family).filter((other) => other !== spec);
  const problem = refusal
    ? `${model.spec.label} does not take ${code(spec.type)}, so the API will refuse the request.`
    : `${code(spec.type)} is not listed for ${model.spec.label}, so the API will probably refuse the request.`;
  context.report({
    at: tool.at,
    when: tool.when,
    severity: verdict.severity,
    message: `${problem} ${target ? `Use ${code(target.type)}.` : "Use another model, or leave the tool out."}${verdict.caveat}`,
    url: refusal?.url ?? spec.docs,
    related: verdict.related,
    fixes: target && ((): Fix[] => [asSafe(moveTool(context, tool, target))]),
  });
}

function checkFiltering(context: RuleContext, tool: BuiltinTool): void {
  const { catalog } = context;
  const verdict = callsOnModel(context, tool);
  if (!verdict) return;
  const direct: Fix = {
    title: 'Set `allowed_callers` to `["direct"]`',
    changes: [{ op: "set", object: tool.object, key: "allowed_callers", value: ["direct"] }],
    safe: true,
    caveat: tool.object.fields.has("allowed_callers") ? "Claude can then call the tool directly." : undefined,
    remark: "The tool then runs without dynamic filtering.",
  };
  const plain = catalog.versions(tool.spec.family).findLast((spec) => !spec.defaultCallers.some(isCodeCaller));
  context.report({
    at: tool.at,
    when: tool.when,
    severity: verdict.severity,
    message: `${code(tool.spec.type)} runs through code execution, which ${verdict.model.spec.label} cannot call tools from, so the API will refuse the request. Set \`allowed_callers\` to \`["direct"]\`${plain ? ` or use ${code(plain.type)}` : ""}.${verdict.caveat}`,
    url: catalog.url("server-tools"),
    related: verdict.related,
    fixes: () => (plain ? [direct, moveTool(context, tool, plain)] : [direct]),
  });
}
