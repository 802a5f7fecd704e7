import { asSafe } from "../../fixes/fix";
import { moveTool } from "../../fixes/move-tool";
import { addBuiltin } from "../../fixes/plain";
import {
  bringsCodeExecution,
  calledFromCode,
  callsOnModel,
  callsOnPlatform,
  codeCallersOf,
  mismatchOf,
} from "../../requests/callers";
import { perRequest } from "../../requests/context";
import { absenceSeverity, mayHave } from "../../requests/declared-tools";
import { isBuiltin, type Tool } from "../../requests/request";
import { isRefused } from "../../requests/tool-refusal";
import { callersOf, isCodeCaller } from "../../requests/tools";
import { compatible, type Guard } from "../../values/guard";
import { get, provenMembers } from "../../values/read";
import type { Change } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { CODE_EXECUTION, SCRIPTED_LOOKUP } from "./examples";

const CAVEAT = "Responses then hold code execution blocks, and container time may be billed.";

export const missingCodeExecution: Rule = {
  id: "missing-code-execution",
  severity: "error",
  scope: "request",
  fix: { safe: "moves code execution to a version that is handled the same way" },
  docs: {
    summary: "The request lacks the code execution tool that its callers or skills need.",
    details:
      "Skills need the tool, and a code caller needs a version that serves it. A code caller with no such tool at all is a warning: the docs require one, though the API is reported to add it. The dynamic-filtering web tools bring their own.",
    bad: example([SCRIPTED_LOOKUP]),
    good: example([CODE_EXECUTION, SCRIPTED_LOOKUP]),
  },
  check(context) {
    const called = calledFromCode(context).filter((tool) => !bringsCodeExecution(tool));
    if (!checkSkills(context)) called.some((tool) => checkPresence(context, tool));
    called.some((tool) => checkVersion(context, tool));
  },
};

const filteringWebTools = perRequest(({ request }) =>
  request.entries.filter((tool) => bringsCodeExecution(tool) && (callersOf(tool)?.some(isCodeCaller) ?? true)),
);

function mayRunCode(context: RuleContext, when: Guard): boolean {
  return (
    mayHave(context, "code_execution", when) || filteringWebTools(context).some((tool) => compatible(tool.when, when))
  );
}

/** Each check says whether it settled the matter, since one finding stands for the whole request. */
function checkSkills(context: RuleContext): boolean {
  const { request, catalog, report } = context;
  const skills = get(request.body, "container", "skills");
  const skill = provenMembers(skills).find(({ when }) => !mayRunCode(context, when));
  const severity = skill && absenceSeverity(context);
  if (!severity) return false;
  report({
    at: skills.at,
    when: skill.when,
    severity,
    message: `Skills run in code execution, and the request has no such tool, so ${refusal(severity)}. Add one.`,
    url: catalog.url("skills-guide"),
    fixes: addBuiltin(request, catalog.versions("code_execution").at(-1), CAVEAT),
  });
  return true;
}

function checkPresence(context: RuleContext, tool: Tool): boolean {
  const { request, catalog, report } = context;
  if (!absenceSeverity(context)) return true;
  const [caller] = mayRunCode(context, tool.when) ? [] : codeCallersOf(tool, catalog);
  if (!caller) return false;
  // Adding the tool would not help there.
  if (callsOnModel(context, tool) ?? callsOnPlatform(context, tool)) return true;
  report({
    at: caller.value.at,
    when: caller.when,
    severity: "warning",
    message: `${code(tool.name ?? "This tool")} is to be called from code, which needs a code execution tool that the request lacks. Add ${code(caller.value.value)}.`,
    url: catalog.url("programmatic"),
    fixes: addBuiltin(request, catalog.tool(caller.value.value), CAVEAT),
  });
  return true;
}

function checkVersion(context: RuleContext, tool: Tool): boolean {
  const { catalog, report } = context;
  const mismatch = mismatchOf(context, tool);
  const [caller] = mismatch ? codeCallersOf(tool, catalog) : [];
  const wanted = caller && catalog.tool(caller.value.value);
  if (!mismatch || !wanted || !isBuiltin(mismatch.value)) return false;
  const runner = mismatch.value;
  const isTooOld = (runner.spec.date ?? "") < (wanted.date ?? "");
  // Other rules already ask for another version.
  if (isRefused(context, runner) || (isTooOld && filteringWebTools(context).length > 0)) return true;
  const changes = calledFromCode(context)
    .flatMap((other) => codeCallersOf(other, catalog))
    .filter(({ value }) => value.value === wanted.type)
    .map(({ value }): Change => ({ op: "replace", target: value, value: runner.spec.type }));
  report({
    at: caller.value.at,
    when: mismatch.when,
    message: `The request's ${code(runner.spec.type)} does not serve the caller ${code(wanted.type)}, so ${refusal()}. Use ${code(isTooOld ? wanted.type : runner.spec.type)} for both.`,
    url: catalog.url("programmatic"),
    related: [{ at: runner.at, message: "The code execution tool" }],
    fixes: () => [
      isTooOld
        ? asSafe(moveTool(context, runner, wanted))
        : {
            title: `Use ${code(runner.spec.type)}`,
            changes,
            caveat: `Code that reads a call's \`caller.type\` must expect ${code(runner.spec.type)}.`,
          },
    ],
  });
  return true;
}
