import { removeKey } from "../../fixes/plain";
import { perRequest } from "../../requests/context";
import { type Block, toolChangesOf } from "../../requests/conversation";
import { absenceSeverity, hidesNames, inlineTools, toolsByName, toolsOf } from "../../requests/declared-tools";
import type { Tool } from "../../requests/request";
import type { Guard } from "../../values/guard";
import { firstBeside, whenGiven } from "../../values/proof";
import { get, keyAt, membersOf, proven, textOf } from "../../values/read";
import type { Json, Value } from "../../values/value";
import { refusal } from "../../wording/refusal";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { LOOKUP, QUESTION } from "./examples";

function removalFrom(role: string): Json {
  const content = [{ type: "tool_removal", tool: { type: "tool_reference", name: "look_up_order" } }];
  return example([LOOKUP], {
    betas: ["mid-conversation-tool-changes-2026-07-01"],
    messages: [QUESTION, { role, content }],
  });
}

export const invalidToolChange: Rule = {
  id: "invalid-tool-change",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A `tool_addition` or `tool_removal` is misplaced or cannot be applied.",
    details:
      "It stands in a `system` message that follows a user turn or a server tool's result, and is last or before an assistant turn. It refers only to what is defined by then. A definition is not of a computer tool, does not take the name of another kind of tool, and has no cache marker if its block has one.",
    bad: removalFrom("user"),
    good: removalFrom("system"),
  },
  check(context) {
    const changes = toolChangesOf(context);
    const placed = new Set<Value>();
    for (const block of changes) {
      if (!placed.has(block.message)) checkPlacement(context, block);
      placed.add(block.message);
      checkMarkers(context, block);
      checkServer(context, block);
    }
    checkOrder(context, changes);
    for (const tool of inlineTools(context.request)) checkDefinition(context, tool);
  },
};

function complain({ catalog, report }: RuleContext, { at }: Value, when: Guard, problem: string, advice: string): void {
  report({ at, when, message: `${problem}, so ${refusal()}. ${advice}`, url: catalog.url("mid-conversation") });
}

/** Each message's neighbours, where the list is the same on every path. */
const neighbours = perRequest(({ request }) => {
  const { members, closed } = membersOf(get(request.body, "messages"));
  const messages = closed && members.every(({ when }) => when.length === 0) ? members.map(({ value }) => value) : [];
  return new Map(
    messages.map((message, index) => [message, { before: messages[index - 1], after: messages[index + 1] }]),
  );
});

function checkPlacement(context: RuleContext, { object, message, when }: Block): void {
  const type = get(object, "type");
  const role = textOf(get(message, "role"));
  if (role === "user" || role === "assistant") {
    complain(
      context,
      type,
      when,
      "A tool change must stand in a `system` message",
      "Move it to one after a user turn.",
    );
    return;
  }
  const around = role === "system" ? neighbours(context).get(message) : undefined;
  if (!around) return;
  const { before, after } = around;
  const isFirst = !before && !context.request.body.fields.has("thread");
  if (isFirst || (before && endsAssistantTurn(before)))
    complain(context, type, when, "A message that changes tools must follow a user turn", "Move it after one.");
  else if (after && textOf(get(after, "role")) === "user")
    complain(
      context,
      type,
      when,
      "A message that changes tools cannot come before a user turn",
      "Move it after that turn.",
    );
}

function endsAssistantTurn(message: Value): boolean {
  if (textOf(get(message, "role")) !== "assistant") return false;
  const content = get(message, "content");
  const { members, closed } = membersOf(content);
  const last = closed && members.every(({ when }) => when.length === 0) ? members.at(-1) : undefined;
  return content.kind === "string" || /^(?:text|tool_use)$/.test((last && textOf(get(last.value, "type"))) ?? "");
}

function checkMarkers({ catalog, report }: RuleContext, { object, when: present }: Block): void {
  const definition = get(object, "tool", "definition");
  const isMarked = whenGiven(object, "cache_control", present);
  const when = isMarked && definition.kind === "object" && whenGiven(definition, "cache_control", isMarked);
  if (!when) return;
  report({
    at: keyAt(object, "cache_control"),
    when,
    message: `Both the block and its definition have \`cache_control\`, so ${refusal()}. Keep one.`,
    url: catalog.url("mid-conversation"),
    fixes: [removeKey(object, "cache_control", "The definition's marker then sets the lifetime.")],
  });
}

const serversWithToolsets = perRequest(
  (subject) => new Set(toolsOf(subject, "mcp").map(({ object }) => textOf(get(object, "mcp_server_name")))),
);

function checkServer(context: RuleContext, { object, when: present }: Block): void {
  const known = serversWithToolsets(context);
  if (known.has(undefined) || absenceSeverity(context) !== "error") return;
  for (const { value, when } of proven("string", get(object, "tool", "server_name"), present)) {
    if (!known.has(value.value))
      complain(context, value, when, `No \`mcp_toolset\` is declared for ${code(value.value)}`, "Add one to `tools`.");
  }
}

/** A name that is never defined is `unknown-tool-reference`'s finding. */
function checkOrder(context: RuleContext, changes: readonly Block[]): void {
  const { request } = context;
  const inline = inlineTools(request);
  if (inline.length === 0 || absenceSeverity(context) !== "error") return;
  if (hidesNames(request)) return;
  const pending = new Set(inline.map((tool) => tool.name));
  for (const { name } of request.tools) pending.delete(name);
  for (const { object, when } of changes) {
    pending.delete(textOf(get(object, "tool", "definition", "name")));
    const name = get(object, "tool", "name");
    if (textOf(get(object, "tool", "type")) === "tool_reference" && name.kind === "string" && pending.has(name.value))
      complain(
        context,
        name,
        when,
        `${code(name.value)} is defined only later`,
        "Move its definition before this block.",
      );
  }
}

function checkDefinition(context: RuleContext, tool: Tool): void {
  const { catalog, report } = context;
  const url = catalog.url("mid-conversation");
  if (tool.spec?.family === "computer") {
    // The docs name the computer tool, and leave open whether that includes the toolset.
    const severity = tool.spec.toolset ? "warning" : "error";
    const message = `A computer tool cannot be defined in a message, so ${refusal(severity)}. Declare it in \`tools\`, and add it by reference.`;
    report({ at: tool.at, when: tool.when, severity, message, url });
    return;
  }
  const [first] = toolsByName(context).get(tool.name ?? "") ?? [];
  const kinds = [first, tool].map((one) => one?.spec?.family ?? (one?.kind === "custom" ? "custom" : undefined));
  const holder = first && !kinds.includes(undefined) && kinds[0] !== kinds[1] && firstBeside([first], tool.when);
  if (!holder) return;
  report({
    at: get(tool.object, "name").at,
    when: holder.when,
    message: `Another kind of tool already has the name ${code(tool.name ?? "")}, so ${refusal()}. Rename one of them.`,
    url,
    related: [{ at: holder.at, message: "The other tool" }],
  });
}
