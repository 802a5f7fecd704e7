import type { Catalog } from "../../catalog/types";
import { type Fix, GUESS_CAVEAT } from "../../fixes/fix";
import { moveTool } from "../../fixes/move-tool";
import { allowDirectOnly, removeKey, useText } from "../../fixes/plain";
import { calledFromCode, codeCallersOf, isKnownCaller, mismatchOf, takesCodeCallers } from "../../requests/callers";
import { toolsOf } from "../../requests/declared-tools";
import type { Tool } from "../../requests/request";
import { fieldsOf } from "../../requests/tool-fields";
import { isCodeCaller } from "../../requests/tools";
import { compatible } from "../../values/guard";
import { whenTrue } from "../../values/proof";
import { get, keyAt, type Member, provenMembers, textOf } from "../../values/read";
import type { Change } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code, listOf, nearest } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { CODE_EXECUTION, SCRIPTED_LOOKUP } from "./examples";

export const invalidCallers: Rule = {
  id: "invalid-callers",
  severity: "error",
  scope: "entry",
  fix: "unsafe",
  docs: {
    summary: "`allowed_callers` holds a value that the tool does not take.",
    details:
      "A caller is `direct` or a dated code execution version, and a toolset takes only `direct`. The 2025 caller is no longer documented, and `strict` is not supported on a tool that code calls: both are warnings.",
    bad: example([CODE_EXECUTION, customTool("look_up_order", { allowed_callers: ["code_execution"] })]),
    good: example([CODE_EXECUTION, SCRIPTED_LOOKUP]),
  },
  check(context) {
    const { request, catalog } = context;
    for (const tool of request.entries) {
      if (!tool.object.fields.has("allowed_callers") || !fieldsOf(tool, catalog)?.allowed_callers) continue;
      for (const caller of provenMembers(get(tool.object, "allowed_callers"), tool.when))
        checkValue(context, tool, caller);
    }
    for (const tool of calledFromCode(context)) checkStrict(context, tool);
    checkLegacy(context);
  },
};

function currentCallers(catalog: Catalog): string[] {
  return catalog
    .versions("code_execution")
    .map(({ type }) => type)
    .filter((type) => isKnownCaller(type, catalog) && !catalog.constraints.legacyCallers.values.includes(type));
}

function checkValue({ catalog, report }: RuleContext, tool: Tool, { value, when }: Member): void {
  const text = textOf(value) ?? "";
  if (value.kind === "unknown" || value.kind === "absent" || text === "direct") return;
  const place = { at: value.at, when, url: catalog.url("programmatic") };
  if (!takesCodeCallers(tool, catalog)) {
    const message = `${code(tool.spec?.type ?? "This tool")} can only be called directly, so ${refusal()}. Remove \`allowed_callers\`.`;
    report({
      ...place,
      message,
      fixes: [removeKey(tool.object, "allowed_callers", "Claude can then call it directly.")],
    });
    return;
  }
  if (isKnownCaller(text, catalog)) return;
  if (isCodeCaller(text) && catalog.matchType(text).kind === "newer") {
    const message = `${code(text)} is newer than Toolvet's data of ${catalog.date}, so it is not checked.`;
    report({ ...place, severity: "information", message });
    return;
  }
  const callers = ["direct", ...currentCallers(catalog)];
  const meant = /^code/i.test(text) ? callers[1] : nearest(text, callers);
  report({
    ...place,
    message: `${text ? code(text) : "This"} is not a caller, so ${refusal()}. Use ${listOf(callers, "or")}.`,
    fixes: meant && value.kind === "string" ? [useText(value, meant, GUESS_CAVEAT)] : [],
  });
}

function checkStrict({ catalog, report }: RuleContext, tool: Tool): void {
  const when = whenTrue(tool.object, "strict", tool.when);
  if (!when) return;
  report({
    at: keyAt(tool.object, "strict"),
    when,
    severity: "warning",
    message:
      '`strict` is not supported on a tool that code calls. Remove it, or set `allowed_callers` to `["direct"]`.',
    url: catalog.url("programmatic"),
    fixes: [
      removeKey(tool.object, "strict", "The tool's input is then not guaranteed to fit its schema."),
      allowDirectOnly([tool]),
    ],
  });
}

/** One finding for the request, since the callers and the code execution tool move together. */
function checkLegacy(context: RuleContext): void {
  const { request, catalog } = context;
  const outdated = calledFromCode(context).flatMap((tool) => {
    const callers = codeCallersOf(tool, catalog);
    const isLegacy = callers.every(({ value }) => catalog.constraints.legacyCallers.values.includes(value.value));
    return isLegacy && !(request.exact && mismatchOf(context, tool)) ? callers : [];
  });
  const [first] = outdated;
  const target = catalog.tool(currentCallers(catalog)[0] ?? "");
  if (!first || !target) return;
  const runner = toolsOf(context, "code_execution").find((tool) => tool.spec && compatible(tool.when, first.when));
  const title = `Use ${code(target.type)}`;
  const fix: Fix = runner
    ? moveTool(context, runner, target)
    : { title, changes: outdated.map(({ value }): Change => ({ op: "replace", target: value, value: target.type })) };
  context.report({
    at: first.value.at,
    when: first.when,
    severity: "warning",
    message: `The docs no longer list ${code(first.value.value)} as a caller, so programmatic calls may fail. Use ${code(target.type)} for the callers and the code execution tool.`,
    url: catalog.url(catalog.constraints.legacyCallers.source),
    fixes: [
      { ...fix, caveat: fix.caveat ?? `Code that reads a call's \`caller.type\` must expect ${code(target.type)}.` },
    ],
  });
}
