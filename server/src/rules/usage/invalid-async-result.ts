import { addBuiltin, removeKey } from "../../fixes/plain";
import { perRequest } from "../../requests/context";
import { type Block, blocksOf } from "../../requests/conversation";
import { absenceSeverity, mayHave, toolsByName } from "../../requests/declared-tools";
import type { Guard } from "../../values/guard";
import { whenGiven } from "../../values/proof";
import { get, keyAt, proven, textOf } from "../../values/read";
import type { Json, ObjectValue, StringValue } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { LOOKUP, QUESTION } from "./examples";

const MESSAGES: Json = [
  QUESTION,
  { role: "assistant", content: [{ type: "tool_use", id: "toolu_01", name: "look_up_order", input: {} }] },
  { role: "user", content: [{ type: "tool_result", tool_use_id: "toolu_01", status: "running" }] },
];

export const invalidAsyncResult: Rule = {
  id: "invalid-async-result",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A tool result's `status` cannot be sent as it is.",
    details:
      "`running` needs the wait tool, and is only for a custom tool that Claude called directly. `status` and `is_error` exclude each other.",
    bad: example([LOOKUP], { messages: MESSAGES }),
    good: example([LOOKUP, builtin("wait_20261101", "wait")], { messages: MESSAGES }),
  },
  check(context) {
    let isWaitReported = false;
    for (const result of blocksOf(context, "tool_result").filter(({ object }) => object.fields.has("status"))) {
      checkErrorFlag(context, result);
      for (const { value, when } of proven("string", get(result.object, "status"), result.when)) {
        if (value.value !== "running" || checkCall(context, result.object, value, when)) continue;
        if (!isWaitReported) isWaitReported = checkWaitTool(context, value, when);
      }
    }
  },
};

function checkErrorFlag({ catalog, report }: RuleContext, { object, when: present }: Block): void {
  const hasStatus = whenGiven(object, "status", present);
  const when = hasStatus && whenGiven(object, "is_error", hasStatus);
  if (!when) return;
  report({
    at: keyAt(object, "is_error"),
    when,
    message: `A tool result takes \`status\` or \`is_error\`, not both, so ${refusal()}. Use the status \`failed\` for an error.`,
    url: catalog.url("async"),
    fixes: [removeKey(object, "is_error", "A failed call must then have the status `failed`.")],
  });
}

const callsById = perRequest(
  (subject) => new Map(blocksOf(subject, "tool_use").map(({ object }) => [textOf(get(object, "id")), object])),
);

/** Whether it reported that the call cannot stay open. */
function checkCall(context: RuleContext, result: ObjectValue, status: StringValue, when: Guard): boolean {
  const id = textOf(get(result, "tool_use_id"));
  const call = id === undefined ? undefined : callsById(context).get(id);
  if (!call) return false;
  const tools = toolsByName(context).get(textOf(get(call, "name")) ?? "");
  const isBuiltin = textOf(get(call, "toolset_name")) !== undefined || tools?.every((tool) => tool.spec);
  if (!isBuiltin && (textOf(get(call, "caller", "type")) ?? "direct") === "direct") return false;
  context.report({
    at: status.at,
    when,
    message: `Only a custom tool that Claude called directly can stay \`running\`, so ${refusal()}. Send this call's final result.`,
    url: context.catalog.url("async"),
    related: [{ at: call.at, message: "The call" }],
  });
  return true;
}

/** Whether it reported that the tool is missing. */
function checkWaitTool(context: RuleContext, status: StringValue, when: Guard): boolean {
  const { request, catalog, report } = context;
  const severity = mayHave(context, "wait", when) ? undefined : absenceSeverity(context);
  if (!severity) return false;
  report({
    at: status.at,
    when,
    severity,
    message: `A \`running\` result needs the wait tool, which the request lacks, so ${refusal(severity)}. Add it.`,
    url: catalog.url("async"),
    fixes: addBuiltin(request, catalog.versions("wait").at(-1), "Your code must answer Claude's calls of `wait`."),
  });
  return true;
}
