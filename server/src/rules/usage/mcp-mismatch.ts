import { addToTools, useText } from "../../fixes/plain";
import { absenceSeverity, isFragment, toolsOf, UNKNOWN_FAMILY } from "../../requests/declared-tools";
import {
  connectorRefusal,
  enablesToolsets,
  predatesToolsets,
  type Server,
  serversOf,
  toolsetFor,
} from "../../requests/mcp-connector";
import type { Tool } from "../../requests/request";
import { groupBy } from "../../values/group";
import { compatible, type Guard } from "../../values/guard";
import { firstBeside } from "../../values/proof";
import { get, proven } from "../../values/read";
import type { Severity } from "../../values/severity";
import type { Span } from "../../values/source";
import { MAX_SUGGESTIONS, refusal } from "../../wording/refusal";
import { code, nearest } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { MCP_REQUEST, MCP_TOOLS } from "./examples";

/** Earlier holders of one name are few, unless all are repeats, and then the first settles it. */
const MAX_RIVALS = 64;

export const mcpMismatch: Rule = {
  id: "mcp-mismatch",
  severity: "error",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "MCP servers and toolsets do not pair up.",
    details:
      "Each entry of `mcp_servers` has a name of its own and exactly one `mcp_toolset`, and each toolset names one of the servers. The connector's first header has no toolsets, so a server without one is only information where the header is not in sight.",
    bad: example([], MCP_REQUEST),
    good: example([MCP_TOOLS], MCP_REQUEST),
  },
  check(context) {
    const { request } = context;
    const toolsets = toolsOf(context, "mcp");
    const { servers } = serversOf(context);
    if (toolsets.length === 0 && servers.length === 0) return;
    const inTools = new Set(request.tools);
    const named = toolsets.flatMap((tool) => namesAt(tool, "mcp_server_name"));
    const serverNames = servers.flatMap((server) => namesAt(server, "name"));
    checkRepeats(context, serverNames, (name) => `Two MCP servers are named ${name}`, "Rename or remove one.");
    checkRepeats(
      context,
      toolsets.filter((tool) => inTools.has(tool)).flatMap((tool) => namesAt(tool, "mcp_server_name")),
      (name) => `The server ${name} has two toolsets`,
      "Merge them into one.",
    );
    const isNamed = toolsets.every(({ object }) => get(object, "mcp_server_name").kind === "string");
    const unused = servers.filter(isUnmatched(named));
    // A slip in a name leaves a server unused too, and is one mistake.
    if (!checkToolsets(context, toolsets, serverNames, unused) && isNamed)
      for (const server of unused) checkUnused(context, server);
  },
};

interface Name {
  readonly name: string | undefined;
  readonly at: Span;
  readonly when: Guard;
}

function namesAt({ object, when }: Tool | Server, key: string): Name[] {
  const value = get(object, key);
  return value.kind === "string" ? [{ name: value.value, at: value.at, when }] : [];
}

function byName(names: readonly Name[]): Map<string | undefined, Name[]> {
  return groupBy(names, ({ name }) => name);
}

function isUnmatched(others: readonly Name[]): (one: Pick<Name, "name" | "when">) => boolean {
  const groups = byName(others);
  return ({ name, when }) => name !== undefined && !groups.get(name)?.some((other) => compatible(other.when, when));
}

function checkRepeats(
  { catalog, report }: RuleContext,
  names: readonly Name[],
  problem: (name: string) => string,
  advice: string,
): void {
  for (const group of byName(names).values()) {
    for (const [index, { name = "", at, when }] of group.entries()) {
      const first = firstBeside(group.slice(0, Math.min(index, MAX_RIVALS)), when);
      if (!first) continue;
      const message = `${problem(code(name))}, so ${refusal()}. ${advice}`;
      report({
        at,
        when: first.when,
        message,
        url: catalog.url("mcp"),
        related: [{ at: first.at, message: "The first" }],
      });
    }
  }
}

/** Whether a toolset names a server that is not there. */
function checkToolsets(
  context: RuleContext,
  toolsets: readonly Tool[],
  serverNames: readonly Name[],
  unused: readonly Server[],
): boolean {
  const { request, catalog, report } = context;
  const isElsewhere = !request.body.fields.has("mcp_servers") && (isFragment(request) || request.via === "langchain");
  if (!serversOf(context).closed || isElsewhere) return false;
  const isUnknown = isUnmatched(serverNames);
  const strays = toolsets
    .flatMap(({ object, when }) => proven("string", get(object, "mcp_server_name"), when))
    .filter(({ value, when }) => isUnknown({ name: value.value, when }) && !connectorRefusal(context, when));
  const free = unused.flatMap(({ name }) => name ?? []);
  for (const [index, { value, when }] of strays.entries()) {
    const only = free.length === 1 && strays.length === 1 ? free[0] : undefined;
    const meant = only ?? (index < MAX_SUGGESTIONS ? nearest(value.value, free) : undefined);
    report({
      at: value.at,
      when,
      message: `\`mcp_servers\` has no server named ${code(value.value)}, so ${refusal()}. ${meant ? `Did you mean ${code(meant)}?` : "Add the server."}`,
      url: catalog.url("mcp"),
      fixes: meant ? [useText(value, meant, "Check that this is the server that you meant.")] : [],
    });
  }
  return strays.length > 0;
}

function checkUnused(context: RuleContext, server: Server): void {
  const { request, catalog, report } = context;
  const need = toolsetNeed(context, server);
  if (!need) return;
  const toolset = toolsetFor(server);
  const additions = toolset && addToTools(request, [toolset.entry]);
  const outcome =
    need.severity === "information" ? "which every current MCP beta requires" : `so ${refusal(need.severity)}`;
  report({
    ...need,
    at: get(server.object, "name").at,
    message: `The server ${code(server.name ?? "")} has no \`mcp_toolset\` in \`tools\`, ${outcome}. Add one.`,
    url: catalog.url("mcp"),
    fixes: additions && [
      {
        title: "Add its `mcp_toolset`",
        changes: [...toolset.changes, ...additions],
        caveat: "Claude can then call every tool of the server that the toolset does not turn off.",
      },
    ],
  });
}

function toolsetNeed(context: RuleContext, server: Server): { severity: Severity; when: Guard } | undefined {
  const { request, catalog } = context;
  const severity = absenceSeverity(context);
  const sent = request.betas.sent.filter((beta) => compatible(beta.when, server.when));
  if (!severity || sent.some((beta) => predatesToolsets(beta, catalog))) return undefined;
  // An entry of a type that we cannot place may be the toolset, misspelled.
  if (connectorRefusal(context, server.when) || toolsOf(context, UNKNOWN_FAMILY).length > 0) return undefined;
  const evidence = [...sent.filter((beta) => enablesToolsets(beta, catalog)), ...toolsOf(context, "mcp")];
  const when = firstBeside(evidence, server.when)?.when;
  if (when) return { severity, when };
  if (evidence.length > 0 || request.betas.sight === "open") return undefined;
  if (request.betas.sight === "complete") return { severity, when: server.when };
  return server.object.fields.has("tool_configuration") ? undefined : { severity: "information", when: server.when };
}
