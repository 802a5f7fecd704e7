/** What Claude will refuse of the tools that MCP servers have listed, and what they cost. */
import { redactor } from "../../config/mcp-secrets";
import type { McpServer } from "../../config/mcp-servers";
import type { FileOptions } from "../../config/options";
import { buildRequest } from "../../requests/build";
import type { Request } from "../../requests/request";
import { standaloneDraft } from "../../requests/standalone";
import { runRules } from "../../rules/run";
import { formatPath, stepsTo, valueOfData } from "../../values/from-data";
import { addTo } from "../../values/group";
import { ALWAYS } from "../../values/guard";
import { getOrAdd } from "../../values/memo";
import { get } from "../../values/read";
import type { Severity } from "../../values/severity";
import { LimitError } from "../../values/source";
import type { Json } from "../../values/value";
import { code, listOf } from "../../wording/words";
import { type Budget, budgetOf } from "../tokens/budget";

export interface McpAnswer {
  readonly server: McpServer;
  /** As the server gave them, or a clause that says why it gave none. */
  readonly tools: readonly Json[] | string;
  readonly secrets: readonly string[];
}

/** No text in it holds a secret. */
export interface McpReview {
  readonly servers: readonly ServerReview[];
  /** Of the servers together, as a client loads them, with a row for each. Absent when none answered. */
  readonly total?: Budget;
}

export interface ServerReview {
  readonly server: McpServer;
  readonly findings: readonly ToolFinding[];
  /** Absent when it gave no usable answer. */
  readonly budget?: Budget;
  /** A sentence that names the server. */
  readonly failure?: string;
}

export interface ToolFinding {
  readonly tool?: string;
  readonly rule: string;
  readonly severity: Severity;
  /** It names the server and the tool. */
  readonly message: string;
  readonly url: string;
}

interface WireTool {
  readonly [key: string]: Json;
}

interface Listing {
  readonly server: McpServer;
  readonly tools: readonly WireTool[];
  readonly budget: Budget;
}

interface Basis extends FileOptions {
  readonly today: string;
  hide(text: string): string;
}

export function reviewServers(answers: readonly McpAnswer[], options: FileOptions, today: string): McpReview {
  const basis = { ...options, today, hide: redactor(answers.flatMap(({ secrets }) => secrets)) };
  const reviews = answers.map((answer) => reviewServer(answer, basis));
  const listed = answers.flatMap(({ server, tools }, index) => {
    const budget = reviews[index]?.budget;
    return typeof tools !== "string" && budget ? [{ server, tools: tools.map(asSent), budget }] : [];
  });
  const collisions = collisionsAmong(listed, basis);
  const servers = reviews.map((review) => {
    const findings = [...review.findings, ...(collisions.get(review.server) ?? [])].flatMap((finding) => {
      const severity = options.severities[finding.rule] ?? finding.severity;
      const tool = finding.tool && basis.hide(finding.tool);
      return severity === "off" ? [] : [{ ...finding, tool, severity, message: basis.hide(finding.message) }];
    });
    return { ...review, findings };
  });
  return { servers, total: totalOf(listed, basis) };
}

function totalOf(listed: readonly Listing[], basis: Basis): Budget | undefined {
  if (!listed[0]) return undefined;
  const tools = listed.flatMap((listing) => listing.tools);
  const rows = listed.map(({ server: { name }, budget }) => ({
    name,
    loaded: budget.loaded - budget.prompt,
    deferred: 0,
    counted: true,
  }));
  return { ...budgetFor(listed[0].server, requestFor(tools, basis), basis), rows };
}

function reviewServer({ server, tools }: McpAnswer, basis: Basis): ServerReview {
  const failed = (cause: string): string => basis.hide(`The server ${code(server.name)} was not checked: ${cause}.`);
  if (typeof tools === "string") return { server, findings: [], failure: failed(tools) };
  try {
    const sent = tools.map(asSent);
    const request = requestFor(sent, basis);
    const { findings, failures } = runRules([request], basis.catalog, basis.today);
    const inOrder = findings.toSorted((one, other) => one.at.start - other.at.start);
    return {
      server,
      findings: inOrder.map(({ at, rule, severity, message, url }) => {
        const [index, field, ...steps] = stepsTo(at, get(request.body, "tools"));
        const name = typeof index === "number" ? sent[index]?.name : undefined;
        const tool = typeof name === "string" ? name : undefined;
        const parts = [
          `Server ${code(server.name)}`,
          typeof index === "number" && `tool ${tool === undefined ? index + 1 : code(tool)}`,
          field === "input_schema" && `at ${code(formatPath(["inputSchema", ...steps]))}`,
        ];
        return { tool, rule, severity, url, message: `${parts.filter(Boolean).join(", ")}: ${message}` };
      }),
      budget: budgetFor(server, request, basis),
      failure: failures[0] && failed(failures[0]),
    };
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    return { server, findings: [], failure: failed("a schema of its tools is nested too deeply") };
  }
}

/** Of an MCP tool, Claude is sent the name, the description and the input schema. */
function asSent(tool: Json): WireTool {
  const { name, description, inputSchema: input_schema } = (tool ?? {}) as Partial<WireTool>;
  const fields = Object.entries({ name, description, input_schema });
  return Object.fromEntries(
    fields.filter((field): field is [string, Json] => field[1] !== undefined && field[1] !== null),
  );
}

function requestFor(tools: readonly WireTool[], { catalog, declared }: Basis): Request {
  const list = valueOfData(tools, "tools/list");
  const draft = standaloneDraft(list.at, ALWAYS, { audience: "mcp-clients", tools: list, server: list });
  return buildRequest(draft, { catalog, declaredAt: () => declared });
}

function budgetFor({ at }: McpServer, request: Request, { catalog, today, hide }: Basis): Budget {
  const model = request.models.find(({ match }) => match.spec)?.match.spec;
  const budget = budgetOf({ request, requests: [request], catalog, today }, at, model, ALWAYS);
  return {
    ...budget,
    rows: budget.rows.map((row) => ({
      ...row,
      name: hide(row.name),
      description: row.description && hide(row.description),
    })),
    unseen: budget.unseen.map(hide),
  };
}

/** A name that is used more than once is reported on each use but the first. */
function collisionsAmong(listed: readonly Listing[], { catalog }: Basis): Map<McpServer, ToolFinding[]> {
  const url = catalog.url(catalog.constraints.toolName.source);
  const owners = new Map<string, Set<string>>();
  const collisions = new Map<McpServer, ToolFinding[]>();
  for (const { server, tools } of listed) {
    for (const tool of tools.flatMap(({ name }) => (typeof name === "string" ? [name] : []))) {
      const earlier = getOrAdd(owners, tool, () => new Set());
      if (earlier.size > 0) {
        const message = `Server ${code(server.name)}, tool ${code(tool)}: ${collisionOf(server.name, earlier)}`;
        addTo(collisions, server, { tool, rule: "tool-conflict", severity: "warning", message, url });
      }
      earlier.add(server.name);
    }
  }
  return collisions;
}

function collisionOf(server: string, earlier: ReadonlySet<string>): string {
  return earlier.has(server)
    ? "The server lists this name twice, so the API will refuse a request with both. Rename one."
    : `A tool of ${listOf([...earlier])} has the same name, so the API will refuse a request with both. Rename or switch off one, unless your client puts the server's name in front, as Claude Code does.`;
}
