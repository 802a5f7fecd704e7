import { asSafe } from "../../fixes/fix";
import { setKey, useText } from "../../fixes/plain";
import { toolsOf } from "../../requests/declared-tools";
import { connectorRefusal, type Server, serversOf } from "../../requests/mcp-connector";
import { platformLabel, platformsFor, relatedPlatform } from "../../requests/verdicts";
import { ALWAYS } from "../../values/guard";
import { firstBeside, whenGiven } from "../../values/proof";
import { get, isMissing, keyAt, provenOptions, textOf } from "../../values/read";
import { refusal } from "../../wording/refusal";
import { code, listOf } from "../../wording/words";
import { example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { MCP_REQUEST, MCP_SERVER, MCP_TOOLS } from "./examples";

const LOCAL_URL = /^https?:\/\/(?:localhost|127(?:\.\d+){3}|0\.0\.0\.0|\[::1\])(?:[:/]|$)/i;

export const invalidMcpServer: Rule = {
  id: "invalid-mcp-server",
  severity: "error",
  scope: "request",
  fix: { safe: "sets the `type`" },
  docs: {
    summary: "The API cannot connect to an entry of `mcp_servers`.",
    details:
      'An entry has `type: "url"`, a `name` and a public `https://` address. The connector cannot start a local command, and not every platform has it.',
    bad: example([MCP_TOOLS], { ...MCP_REQUEST, mcp_servers: [{ ...MCP_SERVER, type: "sse" }] }),
    good: example([MCP_TOOLS], MCP_REQUEST),
  },
  check(context) {
    const { servers } = serversOf(context);
    for (const server of servers) {
      const when = whenGiven(server.object, "command", server.when);
      if (when) {
        context.report({
          at: keyAt(server.object, "command"),
          when,
          message: `The MCP connector cannot start a local server, so ${refusal()}. Serve it over HTTPS, or run it yourself and pass its tools as custom tools.`,
          url: context.catalog.url("mcp"),
        });
      } else {
        checkFields(context, server);
        checkAddress(context, server);
      }
    }
    checkPlatform(context, servers);
  },
};

function checkFields({ catalog, report }: RuleContext, { object, when: present }: Server): void {
  const url = catalog.url("mcp");
  for (const { value, when } of provenOptions(get(object, "type"), present)) {
    if (value.kind === "unknown" || textOf(value) === "url") continue;
    const message = `An MCP server's \`type\` must be \`url\`, whatever its transport, so ${refusal()}.`;
    report({ at: value.at, when, message, url, fixes: [asSafe(setKey(object, "type", "url"))] });
  }
  const missing = ["name", "url"].filter((key) => isMissing(get(object, key)));
  if (missing.length > 0)
    report({ at: object.at, when: present, url, message: `An MCP server needs ${listOf(missing)}, so ${refusal()}.` });
}

function checkAddress({ catalog, report }: RuleContext, { object, when: present }: Server): void {
  for (const { value, when } of provenOptions(get(object, "url"), present)) {
    const address = textOf(value.kind === "unknown" ? value.partial : value) ?? "";
    // Without a scheme it may be a placeholder that the program fills in.
    const scheme = /^([a-z]+):\/\//i.exec(address)?.[1]?.toLowerCase();
    const isLocal = LOCAL_URL.test(address);
    if (!scheme || (scheme === "https" && !isLocal)) continue;
    const secure = address.replace(/^http:/i, "https:");
    report({
      at: value.at,
      when,
      severity: scheme === "https" ? "warning" : "error",
      message: isLocal
        ? "The API connects to the server from outside, so it cannot reach this machine. Give a public `https://` address."
        : `An MCP server's \`url\` must start with \`https://\`, not ${code(`${scheme}://`)}, so ${refusal()}.`,
      url: catalog.url("mcp"),
      fixes:
        value.kind === "string" && scheme === "http" && !isLocal
          ? [useText(value, secure, "The server must answer over HTTPS.")]
          : [],
    });
  }
}

/** With a toolset, `unsupported-platform` says it. */
function checkPlatform(context: RuleContext, servers: readonly Server[]): void {
  const { request, catalog, report } = context;
  const server = toolsOf(context, "mcp").length === 0 ? firstBeside(servers, ALWAYS) : undefined;
  const verdict = server && connectorRefusal(context, server.when);
  if (!verdict) return;
  report({
    at: keyAt(request.body, "mcp_servers"),
    when: server.when,
    severity: verdict.severity,
    message: `${platformLabel(platformsFor(request, server.when), catalog)} has no MCP connector, so ${refusal(verdict.severity)}. Send it to the Claude API, or connect to the server yourself.`,
    url: catalog.url("mcp"),
    related: relatedPlatform(request),
  });
}
