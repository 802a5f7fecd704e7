import type { Fix } from "../../fixes/fix";
import { addToTools } from "../../fixes/plain";
import { sendersOf } from "../../requests/beta-needs";
import { toolsOf } from "../../requests/declared-tools";
import {
  enablesToolsets,
  predatesToolsets,
  type Server,
  serversOf,
  settingsOf,
  toolsetFor,
} from "../../requests/mcp-connector";
import type { Beta, Request } from "../../requests/request";
import { whenGiven } from "../../values/proof";
import { get, keyAt, textOf } from "../../values/read";
import type { Change } from "../../values/value";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { MCP_REQUEST, MCP_SERVER, MCP_TOOLS } from "./examples";

const OLD_KEY = "tool_configuration";

export const legacyMcpConnector: Rule = {
  id: "legacy-mcp-connector",
  severity: "hint",
  scope: "request",
  fix: "unsafe",
  docs: {
    summary: "The request uses the MCP connector's deprecated first form.",
    details:
      "The fix swaps the header, adds an `mcp_toolset` for each server, and turns `tool_configuration` into its `default_config` and `configs`. A `tool_configuration` left beside a toolset is information, since the docs do not say whether it still applies.",
    bad: example([], {
      betas: ["mcp-client-2025-04-04"],
      mcp_servers: [{ ...MCP_SERVER, tool_configuration: { allowed_tools: ["list_tickets"] } }],
    }),
    good: example(
      [{ ...MCP_TOOLS, default_config: { enabled: false }, configs: { list_tickets: { enabled: true } } }],
      MCP_REQUEST,
    ),
  },
  check(context) {
    const { request, catalog } = context;
    if (!request.body.fields.has("mcp_servers")) return;
    const old = request.betas.sent.find((beta) => predatesToolsets(beta, catalog));
    // Beside a toolset, the old header is `missing-beta`'s finding.
    if (toolsOf(context, "mcp").length > 0) serversOf(context).servers.some((server) => checkLeftOver(context, server));
    else if (old && !request.betas.sent.some((beta) => enablesToolsets(beta, catalog))) reportHeader(context, old);
  },
};

function reportHeader(context: RuleContext, beta: Beta): void {
  const { requests, catalog, report } = context;
  const successor = catalog.beta(beta.name)?.replacedBy;
  if (!beta.written || !successor) return;
  const moves = sendersOf(beta, requests).map((sender) => moveToToolsets(context, sender));
  const swap: Change = { op: "replace", target: beta.written, value: successor };
  const isWhole = beta.when.length === 0 && moves.every((move) => move !== undefined);
  report({
    at: beta.written.at,
    when: beta.when,
    tag: "deprecated",
    message: `${code(beta.name)} is deprecated. Use ${code(successor)}, with an \`mcp_toolset\` for each server in place of ${code(OLD_KEY)}.`,
    url: catalog.url("mcp"),
    fixes: isWhole
      ? [
          {
            title: `Move to ${code(successor)}`,
            changes: [swap, ...moves.flat()],
            caveat: "Check that each toolset turns on only the tools that Claude should call.",
          },
        ]
      : [],
  });
}

/** Undefined where some server cannot be read, as it would be left without a toolset. */
function moveToToolsets({ catalog }: RuleContext, request: Request): Change[] | undefined {
  const { servers, closed } = serversOf({ request, catalog });
  const toolsets = servers.map(toolsetFor);
  if (!closed || !toolsets.every((toolset) => toolset !== undefined)) return undefined;
  const additions = addToTools(
    request,
    toolsets.map(({ entry }) => entry),
  );
  return additions && [...toolsets.flatMap(({ changes }) => changes), ...additions];
}

/** Whether it was reported, which is done once for a request. */
function checkLeftOver(context: RuleContext, server: Server): boolean {
  const when = whenGiven(server.object, OLD_KEY, server.when);
  const toolset =
    when && toolsOf(context, "mcp").find(({ object }) => textOf(get(object, "mcp_server_name")) === server.name);
  if (!toolset) return false;
  const { object } = toolset;
  const settings =
    object.fields.has("configs") || object.fields.has("default_config") ? undefined : settingsOf(server.object);
  const fix: Fix | undefined = settings && {
    title: "Move it to the toolset",
    caveat: "These settings then decide which of the server's tools Claude can call.",
    changes: [
      { op: "unset", object: server.object, key: OLD_KEY },
      ...Object.entries(settings).map(([key, value]): Change => ({ op: "set", object, key, value })),
    ],
  };
  context.report({
    at: keyAt(server.object, OLD_KEY),
    when,
    severity: "information",
    tag: "deprecated",
    message: `${code(OLD_KEY)} belongs to the deprecated connector and may not apply beside a toolset. Use the toolset's \`default_config\` and \`configs\`.`,
    url: context.catalog.url("mcp"),
    related: [{ at: toolset.at, message: "The toolset" }],
    fixes: fix && [fix],
  });
  return true;
}
