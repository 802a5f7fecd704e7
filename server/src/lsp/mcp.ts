/** The lens on an MCP configuration: what it would start, and then what its servers list. */
import type { CancellationToken, Connection } from "vscode-languageserver/node";
import { describeConnection } from "../config/mcp-secrets";
import { type McpServer, readMcpServers, variablesOf } from "../config/mcp-servers";
import { mcpPage } from "../features/mcp/page";
import { reviewServers } from "../features/mcp/review";
import type { DiskHost } from "../host";
import { askServers } from "../host/mcp/ask";
import { code, withoutTicks } from "../wording/words";
import { pathOf } from "./documents";
import { ASK_MCP, type AskMcpParams, type McpConfig, type McpPlan, type McpResult, PLAN_MCP } from "./protocol";

export function listenForMcp(connection: Connection, host: DiskHost, ready: () => Promise<void>): void {
  connection.onRequest(PLAN_MCP, plan);
  connection.onRequest(ASK_MCP, (params: AskMcpParams, token) => ready().then(() => ask(host, params, token)));
}

function plan(config: McpConfig): McpPlan {
  const servers = serversOf(config);
  const variables = servers.flatMap(({ connection }) =>
    typeof connection === "string" ? [] : variablesOf(connection),
  );
  return {
    steps: servers.map(({ name, connection }) => {
      const step = typeof connection === "string" ? `nothing, since ${connection}` : describeConnection(connection);
      return `${withoutTicks(code(name))}: ${step}`;
    }),
    inputs: [...new Set(variables.flatMap(({ kind, name }) => (kind === "input" ? [name] : [])))],
  };
}

async function ask(host: DiskHost, params: AskMcpParams, token: CancellationToken): Promise<McpResult> {
  const controller = new AbortController();
  if (token.isCancellationRequested) controller.abort();
  token.onCancellationRequested(() => controller.abort());
  const answers = await askServers(serversOf(params), { inputs: params.inputs, signal: controller.signal });
  const review = reviewServers(answers, host.optionsFor(pathOf(params.uri)), host.today());
  return {
    report: mcpPage(review),
    findings: review.servers.flatMap(({ server: { at }, findings, failure }) =>
      [...(failure ? [{ severity: "error" as const, message: failure }] : []), ...findings].map((finding) => ({
        ...finding,
        start: at.start,
        end: at.end,
      })),
    ),
  };
}

function serversOf({ uri, text }: McpConfig): McpServer[] {
  const servers = readMcpServers({ path: pathOf(uri), language: "json", text });
  if (typeof servers === "string") throw new Error(`This configuration cannot be used: ${servers}.`);
  return servers;
}
