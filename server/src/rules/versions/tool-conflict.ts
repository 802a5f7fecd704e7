import { asSafe, type Fix } from "../../fixes/fix";
import { moveTool, suitableVersions } from "../../fixes/move-tool";
import { bringsCodeExecution } from "../../requests/callers";
import { isBuiltin, type Tool } from "../../requests/request";
import { callersOf, isCodeCaller } from "../../requests/tools";
import { together } from "../../values/guard";
import { get, toJson } from "../../values/read";
import { code } from "../../wording/words";
import { builtin, example } from "../examples";
import type { Rule, RuleContext } from "../rule";

const SEARCH = builtin("web_search_20260209", "web_search");

export const toolConflict: Rule = {
  id: "tool-conflict",
  severity: "error",
  scope: "request",
  fix: { safe: "removes an exact copy of a tool, or moves to a version that is handled the same way" },
  docs: {
    summary: "Two parts of a request cannot be sent together.",
    details:
      "Tool names must be unique. A toolset may appear once, not beside a tool with its reserved name, and not with the fine-grained streaming beta. The dynamic-filtering web tools bring their own code execution, which clashes with the 2025 versions.",
    bad: example([builtin("code_execution_20250825", "code_execution"), SEARCH]),
    good: example([builtin("code_execution_20260120", "code_execution"), SEARCH]),
  },
  check(context) {
    checkNames(context);
    checkInjectedCodeExecution(context);
    checkRefusedBetas(context);
  },
};

/** Earlier alternatives of one name are few, unless every one is a duplicate, and then the first settles it. */
const MAX_RIVALS = 64;

function checkNames({ request, catalog, report }: RuleContext): void {
  const holders = new Map<string, Tool[]>();
  for (const tool of request.tools) {
    const name = tool.spec?.toolset?.reservedName ?? tool.name;
    if (name === undefined || tool.spec?.family === "mcp") continue;
    const rivals = holders.get(name) ?? [];
    holders.set(name, rivals);
    for (const rival of rivals.slice(0, MAX_RIVALS)) {
      const when = together(rival.when, tool.when);
      if (!when) continue;
      const toolset = tool.spec?.toolset ? tool.spec : rival.spec?.toolset ? rival.spec : undefined;
      const isRepeat = tool.spec?.toolset && rival.spec?.toolset;
      const message = !toolset
        ? `Two tools are named ${code(name)}, so the API will refuse the request. Rename or remove one.`
        : isRepeat
          ? `${code(toolset.type)} is declared twice, so the API will refuse the request. Keep one entry.`
          : `A tool named ${code(name)} cannot stand beside ${code(toolset.type)}, so the API will refuse the request. Keep one of them.`;
      // Of a built-in tool and another, the other is the one to change.
      const [culprit, other] =
        (rival.kind === "custom" && tool.spec) || (tool.spec?.toolset && !isRepeat) ? [rival, tool] : [tool, rival];
      const related = [{ at: other.at, message: "The other tool" }];
      report({
        at: culprit.at,
        when,
        message,
        url: toolset?.docs ?? catalog.url("define-tools"),
        related,
        fixes: () => resolveClash(culprit, other),
      });
      break;
    }
    rivals.push(tool);
  }
}

function resolveClash(culprit: Tool, other: Tool): Fix[] {
  const json = toJson(culprit.object);
  const isCopy = json !== undefined && JSON.stringify(json) === JSON.stringify(toJson(other.object));
  const removal: Fix = {
    title: "Remove this tool",
    changes: [{ op: "remove", item: culprit.item }],
    safe: isCopy,
    caveat: isCopy ? undefined : "Claude can no longer call it.",
  };
  if (culprit.kind !== "custom" || isCopy) return [removal];
  const name = `${culprit.name}_${other.spec ? "custom" : "2"}`;
  const caveat = `Code that handles the tool's calls must expect the name ${code(name)}.`;
  return [
    {
      title: `Rename it to ${code(name)}`,
      changes: [{ op: "replace", target: get(culprit.object, "name"), value: name }],
      caveat,
    },
    removal,
  ];
}

function checkInjectedCodeExecution(context: RuleContext): void {
  const { request, catalog, report } = context;
  const webTools = request.tools.filter(isBuiltin).filter(bringsCodeExecution);
  for (const tool of webTools.length > 0 ? request.tools : []) {
    if (tool.spec?.family !== "code_execution" && !(tool.kind === "custom" && tool.name === "code_execution")) continue;
    for (const web of webTools) {
      const when = together(tool.when, web.when);
      // With direct calls only, nothing says that the API adds its own.
      const caller = callersOf(web)?.find(isCodeCaller);
      if (!when || !caller || tool.spec?.servesCallers.includes(caller)) continue;
      const target =
        tool.spec &&
        suitableVersions(context, tool, tool.spec.family).findLast((spec) => spec.servesCallers.includes(caller));
      const problem = `${code(web.spec.type)} brings its own code execution tool, which clashes with ${tool.spec ? code(tool.spec.type) : "this name"}`;
      report({
        at: tool.at,
        when,
        severity: tool.spec ? "error" : "warning",
        message: tool.spec
          ? `${problem}, so the API will refuse the request. Use ${code(caller)} or later.`
          : `${problem}, so the API will probably refuse the request. Rename the tool.`,
        url: catalog.url("server-tools"),
        related: [{ at: web.at, message: "The web tool" }],
        fixes: () => (target ? [asSafe(moveTool(context, tool, target))] : resolveClash(tool, web)),
      });
      break;
    }
  }
}

function checkRefusedBetas({ request, report }: RuleContext): void {
  for (const beta of request.betas.sent) {
    for (const tool of request.tools.filter(isBuiltin)) {
      const when = tool.spec.betas.refused.includes(beta.name) ? together(tool.when, beta.when) : undefined;
      if (!when) continue;
      const caveat = "Set `eager_input_streaming` on each custom tool whose input should still stream.";
      report({
        at: beta.written?.at ?? tool.at,
        when,
        message: `The API refuses ${code(beta.name)} beside ${code(tool.spec.type)}. Remove the beta, and set \`eager_input_streaming\` on custom tools instead.`,
        url: tool.spec.docs,
        related: [{ at: tool.at, message: "The toolset" }],
        fixes: beta.removal && [{ title: `Remove ${code(beta.name)}`, changes: beta.removal, caveat }],
      });
      break;
    }
  }
}
