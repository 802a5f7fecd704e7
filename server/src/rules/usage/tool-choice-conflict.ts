import type { Fix } from "../../fixes/fix";
import { allowDirectOnly, removeKey } from "../../fixes/plain";
import { useAuto } from "../../fixes/use-auto";
import { calledFromCode } from "../../requests/callers";
import { hidesNames, toolsByName } from "../../requests/declared-tools";
import type { Tool } from "../../requests/request";
import { type Choice, choicesOf, forcingRefusal, isForced, NO_PARALLEL } from "../../requests/tool-choice";
import { callersOf } from "../../requests/tools";
import { compatible } from "../../values/guard";
import { firstBeside, whenTrue } from "../../values/proof";
import { get, keyAt, proven } from "../../values/read";
import type { Option, StringValue } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Report, Rule, RuleContext } from "../rule";
import { CODE_EXECUTION, SCRIPTED_LOOKUP } from "./examples";

export const toolChoiceConflict: Rule = {
  id: "tool-choice-conflict",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "`tool_choice` cannot be sent with another part of the request.",
    details:
      "A call cannot be forced with manual thinking or `max_tokens: 0`, nor of a toolset, one of its members, or a tool that only code may call. `disable_parallel_tool_use` rules out programmatic calls. The dynamic-filtering web tools are called from code unless their `allowed_callers` says otherwise.",
    bad: example([CODE_EXECUTION, SCRIPTED_LOOKUP], { tool_choice: { type: "tool", name: "look_up_order" } }),
    good: example([CODE_EXECUTION, SCRIPTED_LOOKUP], { tool_choice: { type: "auto" } }),
  },
  check(context) {
    for (const choice of choicesOf(context)) {
      if (choice.type.value === "auto" || isForced(choice)) checkParallelFlag(context, choice);
      // Where the model refuses any forced call, that is the one mistake.
      if (!isForced(choice) || forcingRefusal(context, choice.when)?.severity === "error") continue;
      const names = choice.type.value === "tool" ? proven("string", get(choice.object, "name"), choice.when) : [];
      const [conflict] = [
        ...settingConflicts(context, choice),
        ...names.flatMap((name) => indirectTool(context, choice, name) ?? toolsetMember(context, choice, name) ?? []),
      ];
      if (conflict) context.report(conflict);
    }
  },
};

function settingConflicts({ request, catalog }: RuleContext, choice: Choice): Report[] {
  const place = { at: choice.type.at, fixes: [useAuto(choice)] };
  const thinking = proven("string", get(request.body, "thinking", "type"), choice.when)
    .filter(({ value }) => value.value === "enabled")
    .map(({ value, when }) => ({
      ...place,
      when,
      message: `A call cannot be forced while \`thinking\` is \`enabled\`, so ${refusal()}. Use \`auto\`, or turn manual thinking off for this request.`,
      url: catalog.url("define-tools"),
      related: [{ at: value.at, message: "Manual thinking" }],
    }));
  const prewarming = proven("number", get(request.body, "max_tokens"), choice.when)
    .filter(({ value }) => value.value === 0)
    .map(({ value, when }) => ({
      ...place,
      when,
      message: `A call cannot be forced with \`max_tokens\` of 0, so ${refusal()}. Use \`auto\` to warm the cache.`,
      url: catalog.url("prompt-caching"),
      related: [{ at: value.at, message: "Allows no output" }],
    }));
  return [...thinking, ...prewarming];
}

function indirectTool(context: RuleContext, choice: Choice, name: Option<StringValue>): Report | undefined {
  const indirect = calledFromCode(context).filter(
    (tool) => tool.name === name.value.value && !callersOf(tool)?.includes("direct"),
  );
  const tool = firstBeside(indirect, name.when);
  if (!tool) return undefined;
  const callers = get(tool.object, "allowed_callers");
  const allowDirect: Fix =
    callers.kind === "list"
      ? {
          title: "Allow direct calls too",
          changes: [{ op: "add", list: callers, value: "direct" }],
          caveat: "Claude can then call the tool without going through code.",
        }
      : allowDirectOnly([tool]);
  return {
    at: name.value.at,
    when: tool.when,
    message: `Only code may call ${code(name.value.value)}${byDefault(tool)}, so it cannot be forced and ${refusal()}. Put \`direct\` in its \`allowed_callers\`, or use \`auto\`.`,
    url: context.catalog.url("programmatic"),
    related: [{ at: tool.at, message: "The tool" }],
    fixes: [allowDirect, useAuto(choice)],
  };
}

function toolsetMember(context: RuleContext, choice: Choice, name: Option<StringValue>): Report | undefined {
  const { request, catalog } = context;
  const text = name.value.value;
  const toolsets = request.tools.filter(
    ({ spec }) => spec?.toolset?.reservedName === text || spec?.toolset?.members.includes(text),
  );
  const toolset = firstBeside(toolsets, name.when);
  if (!toolset?.spec) return undefined;
  // A custom tool may be named like a member.
  const isTaken = (toolsByName(context).get(text) ?? []).some((tool) => compatible(tool.when, name.when));
  const mayBeTaken = !request.toolsClosed || hidesNames(request);
  if (isTaken || (mayBeTaken && text !== toolset.spec.toolset?.reservedName)) return undefined;
  return {
    at: name.value.at,
    when: toolset.when,
    message: `Neither ${code(toolset.spec.type)} nor one of its members can be forced by name, so ${refusal()}. Use \`auto\` or \`any\`.`,
    url: catalog.url("tool-reference"),
    related: [{ at: toolset.at, message: "The toolset" }],
    fixes: [useAuto(choice)],
  };
}

function checkParallelFlag(context: RuleContext, choice: Choice): void {
  const flagged = whenTrue(choice.object, NO_PARALLEL, choice.when);
  const tool = flagged && firstBeside(calledFromCode(context), flagged);
  if (!tool) return;
  context.report({
    at: keyAt(choice.object, NO_PARALLEL),
    when: tool.when,
    message: `${code(NO_PARALLEL)} rules out programmatic calls, and ${code(tool.name ?? "a tool")} is called from code${byDefault(tool)}, so ${refusal()}. Remove the flag, or allow direct calls only.`,
    url: context.catalog.url("programmatic"),
    related: [{ at: tool.at, message: "Called from code" }],
    fixes: [
      removeKey(choice.object, NO_PARALLEL, "Claude may then call several tools at once."),
      allowDirectOnly(calledFromCode(context)),
    ],
  });
}

function byDefault({ object, spec }: Tool): string {
  return spec && !object.fields.has("allowed_callers") ? `, as is the default of ${code(spec.type)}` : "";
}
