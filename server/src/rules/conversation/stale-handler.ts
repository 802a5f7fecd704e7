import { GUESS_CAVEAT } from "../../fixes/fix";
import { useText } from "../../fixes/plain";
import { calledFromCode } from "../../requests/callers";
import { awaitedTexts, staleNames } from "../../requests/handlers";
import { serverCallsOf } from "../../requests/replies";
import { isBuiltin } from "../../requests/request";
import { code } from "../../wording/words";
import type { Rule, RuleContext } from "../rule";
import { program } from "./examples";

const handlerOf = (name: string): string =>
  program(
    '{ type: "text_editor_20250728", name: "str_replace_based_edit_tool" }',
    `for (const block of reply.content) {\n  if (block.type === "tool_use" && block.name === "${name}") console.log(block.input);\n}`,
  );

export const staleHandler: Rule = {
  id: "stale-handler",
  severity: "warning",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "A handler waits for a name, command or block that Claude never sends.",
    details:
      "The code compares a reply's block with the name or result type of another version of a declared tool, or with a near miss of a declared name, and never with the right one. A branch for a command that the declared version lacks is only information.",
    bad: handlerOf("str_replace_editor"),
    good: handlerOf("str_replace_based_edit_tool"),
  },
  check(context) {
    if (!context.request.rehearsal?.awaited.length) return;
    checkNames(context);
    checkCommands(context);
    checkResultTypes(context);
  },
};

function checkNames(context: RuleContext): void {
  for (const { text, tool, meant } of staleNames(context)) {
    const truth = meant
      ? `the declared tool is ${code(meant)}, so its calls go unhandled. Use that name.`
      : "a toolset's calls bear the names of its members, so they go unhandled. Test `toolset_name`, and take the action from `name`.";
    context.report({
      at: text.at,
      when: tool.when,
      message: `This waits for a call of ${code(text.value)}, but ${truth}`,
      isAboutReply: true,
      url: tool.spec?.docs ?? context.catalog.url("handle-tool-calls"),
      related: [{ at: tool.at, message: "The declared tool" }],
      fixes: meant ? [useText(text, meant, GUESS_CAVEAT)] : [],
    });
  }
}

function checkCommands({ request, requests, catalog, report }: RuleContext): void {
  const declared = [request, ...requests].flatMap(({ tools }) => tools.filter(isBuiltin));
  for (const { at, value } of awaitedTexts(request, "command")) {
    if (declared.some(({ spec }) => spec.contractMarkers.includes(value))) continue;
    const tool = request.tools
      .filter(isBuiltin)
      .find(({ spec }) => catalog.versions(spec.family).some((other) => other.contractMarkers.includes(value)));
    if (!tool) continue;
    report({
      at,
      when: tool.when,
      severity: "information",
      message: `${code(tool.spec.type)} has no command ${code(value)}, so this branch never runs. Remove it.`,
      isAboutReply: true,
      url: tool.spec.docs,
      related: [{ at: tool.at, message: "The declared tool" }],
    });
  }
}

function checkResultTypes(context: RuleContext): void {
  const { request, catalog, report } = context;
  const { innerResults, serverCalls } = catalog.constraints.replies;
  const texts = awaitedTexts(request, "type");
  const sent = serverCallsOf(request, catalog);
  const familyOf = (type: string): string | undefined =>
    catalog.tools.find(({ contract }) => serverCalls.some((call) => call.contract === contract && call.result === type))
      ?.family;
  for (const { at, value } of texts) {
    const outer = innerResults.find(({ type }) => type === value)?.within;
    const server = sent.find(({ tool }) => tool.spec?.family === familyOf(outer ?? value));
    if (!server || texts.some((text) => text.value === server.result || text.value === outer)) continue;
    // Code that calls tools reports in the oldest shape, whatever the version.
    if (!outer && calledFromCode(context).length > 0) continue;
    report({
      at,
      message: `A reply holds no block of the type ${code(value)}, so this branch never runs. The results of ${code(server.tool.spec?.type ?? server.name)} come in the \`content\` of a ${code(server.result)} block.`,
      isAboutReply: true,
      url: server.tool.spec?.docs ?? catalog.url("server-tools"),
      related: [{ at: server.tool.at, message: "The declared tool" }],
    });
  }
}
