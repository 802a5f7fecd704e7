import { useText } from "../../fixes/plain";
import { bringsCodeExecution } from "../../requests/callers";
import { perRequest } from "../../requests/context";
import { blocksOf, toolChangesOf } from "../../requests/conversation";
import { absenceSeverity, toolsByName, toolsOf } from "../../requests/declared-tools";
import { serversOf } from "../../requests/mcp-connector";
import type { Tool } from "../../requests/request";
import { choicesOf } from "../../requests/tool-choice";
import { compatible, type Guard } from "../../values/guard";
import { get, proven, provenMembers, textOf } from "../../values/read";
import type { Option, StringValue, Value } from "../../values/value";
import { MAX_SUGGESTIONS, refusal } from "../../wording/refusal";
import { code, nearest } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { LOOKUP } from "./examples";

export const unknownToolReference: Rule = {
  id: "unknown-tool-reference",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A name refers to a tool that the request does not declare.",
    details:
      "It covers `tool_choice`, `tool_reference` blocks, `tool_addition` and `tool_removal`, and a web fetch tool's `url_sources`. A likely slip in the tool lists of a context edit is a hint. Nothing is said where an MCP server or a continued thread may bring the tool.",
    bad: example([LOOKUP], { tool_choice: { type: "tool", name: "lookup_order" } }),
    good: example([LOOKUP], { tool_choice: { type: "tool", name: "look_up_order" } }),
  },
  check(context) {
    const { catalog, report } = context;
    const severity = absenceSeverity(context);
    if (!severity) return;
    for (const [index, { value, when, source, takesMcp }] of referencesOf(context).filter(isUnknown).entries()) {
      const meant = index < MAX_SUGGESTIONS ? suggest(context, value) : undefined;
      const mcp = !takesMcp && toolsOf(context, "mcp").length > 0 ? " An MCP tool needs `mcp_tool_reference`." : "";
      report({
        at: value.at,
        when,
        severity,
        message: `The request declares no tool named ${code(value.value)}, so ${refusal(severity)}. ${meant ? `Did you mean ${code(meant)}?` : `Add it to \`tools\`.${mcp}`}`,
        url: catalog.url(source),
        fixes: meant ? [useText(value, meant, "Check that this is the tool that you meant.")] : [],
      });
    }
    checkContextEdits(context);

    function isUnknown(reference: Reference): boolean {
      return !mayBeDeclared(context, reference, reference.takesMcp);
    }
  },
};

interface Reference extends Option<StringValue> {
  readonly source: string;
  /** The name may be that of an MCP server's tool. */
  readonly takesMcp: boolean;
}

function referencesOf(context: RuleContext): Reference[] {
  const names = (value: Value, when: Guard, source: string, takesMcp = true): Reference[] =>
    proven("string", value, when).map((name) => ({ ...name, source, takesMcp }));
  const urlSources = (tool: Tool): Reference[] =>
    ["client_tool_results", "server_tool_results"]
      .flatMap((key) => provenMembers(get(tool.object, "url_sources", key, "tools"), tool.when))
      .flatMap(({ value, when }) => names(get(value, "name"), when, "web-fetch"));
  return [
    ...choicesOf(context)
      .filter(({ type }) => type.value === "tool")
      .flatMap(({ object, when }) => names(get(object, "name"), when, "define-tools")),
    ...blocksOf(context, "tool_reference").flatMap(({ object, when }) =>
      names(get(object, "tool_name"), when, "tool-search"),
    ),
    ...toolChangesOf(context)
      .filter(({ object }) => textOf(get(object, "tool", "type")) === "tool_reference")
      .flatMap(({ object, when }) => names(get(object, "tool", "name"), when, "mid-conversation", false)),
    ...toolsOf(context, "web_fetch").flatMap(urlSources),
  ];
}

/** The names that tools answer to besides their own. Undefined where some tool's name is not known. */
const impliedNames = perRequest(({ request }) => {
  const names = new Set<string>();
  for (const tool of request.entries) {
    const { spec, name } = tool;
    if (!spec && name === undefined) return undefined;
    if (!spec) continue;
    const runsCode = spec.family === "code_execution" || bringsCodeExecution(tool);
    const own = runsCode ? ["code_execution", "bash_code_execution", "text_editor_code_execution"] : [];
    for (const implied of [name, spec.toolset?.reservedName, ...(spec.toolset?.members ?? []), ...own])
      if (implied !== undefined) names.add(implied);
  }
  return names;
});

function mayBeDeclared(context: RuleContext, { value, when }: Option<StringValue>, takesMcp: boolean): boolean {
  const { servers, closed } = serversOf(context);
  const hasMcp =
    servers.length > 0 ||
    toolsOf(context, "mcp").length > 0 ||
    (!closed && context.request.body.fields.has("mcp_servers"));
  if (takesMcp && hasMcp) return true;
  const named = toolsByName(context).get(value.value) ?? [];
  return named.some((tool) => compatible(tool.when, when)) || (impliedNames(context)?.has(value.value) ?? true);
}

function suggest(context: RuleContext, name: StringValue): string | undefined {
  const meant = nearest(name.value, toolsByName(context).keys());
  return meant === name.value ? undefined : meant;
}

/** The history may hold calls of tools that are gone, so only a near miss is worth a word. */
function checkContextEdits(context: RuleContext): void {
  const unknown = provenMembers(get(context.request.body, "context_management", "edits"))
    .flatMap((edit) =>
      ["exclude_tools", "clear_tool_inputs"].flatMap((key) => provenMembers(get(edit.value, key), edit.when)),
    )
    .flatMap(({ value, when }) => proven("string", value, when))
    .filter((name) => !mayBeDeclared(context, name, true));
  for (const { value, when } of unknown.slice(0, MAX_SUGGESTIONS)) {
    const meant = suggest(context, value);
    if (!meant) continue;
    context.report({
      at: value.at,
      when,
      severity: "hint",
      message: `The request declares no tool named ${code(value.value)}. Did you mean ${code(meant)}?`,
      url: context.catalog.url("context-editing"),
      fixes: [useText(value, meant, "Check that this is the tool that you meant.")],
    });
    return;
  }
}
