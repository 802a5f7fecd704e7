/** Reads the servers of a `.mcp.json`, a `.vscode/mcp.json` or Claude Desktop's configuration. */
import { readJson } from "../syntax/json";
import { get, keyAt, toJson } from "../values/read";
import { LimitError, type SourceFile, type Span } from "../values/source";
import type { Json } from "../values/value";
import { code } from "../wording/words";

export interface McpServer {
  readonly name: string;
  /** Its key in the configuration. */
  readonly at: Span;
  /** As written, with its variables. Or a clause that says why it cannot be asked. */
  readonly connection: Connection | string;
}

export type Connection = StdioConnection | HttpConnection;

export interface StdioConnection {
  readonly transport: "stdio";
  readonly command: string;
  readonly args: readonly string[];
  readonly env: Readonly<Record<string, string>>;
  readonly envFile?: string;
  readonly cwd?: string;
}

export interface HttpConnection {
  readonly transport: "http" | "sse";
  readonly url: string;
  readonly headers: Readonly<Record<string, string>>;
}

type JsonObject = { readonly [key: string]: Json };

const TRANSPORTS: ReadonlyMap<Json, Connection["transport"]> = new Map([
  ["stdio", "stdio"],
  ["http", "http"],
  ["streamable-http", "http"],
  ["streamableHttp", "http"],
  ["sse", "sse"],
]);

/** `${NAME}`, `${NAME:-default}`, and VS Code's `${env:NAME}` and `${input:id}`. */
const VARIABLE = /\$\{(?:(env|input):(?!-))?([^}:]+)(?::-([^}]*))?\}/g;

export interface Variable {
  readonly kind?: "env" | "input";
  readonly name: string;
  readonly fallback?: string;
}

/** The servers that are not switched off, or a clause that says what is wrong. It never quotes the file. */
export function readMcpServers(file: SourceFile): McpServer[] | string {
  try {
    const { roots, errors } = readJson(file);
    if (errors[0]) return `it has a syntax error on line ${file.text.slice(0, errors[0].start).split("\n").length}`;
    const servers = roots
      .flatMap((root) => [get(root, "mcpServers"), get(root, "servers")])
      .flatMap((table) =>
        table.kind === "object"
          ? [...table.fields.keys()].map((name) => ({ name, at: keyAt(table, name), entry: toJson(get(table, name)) }))
          : [],
      )
      .filter(({ entry }) => !isObject(entry) || entry.disabled !== true)
      .map(({ name, at, entry }) => ({ name, at, connection: connectionOf(isObject(entry) ? entry : {}) }));
    return servers.length > 0 ? servers : "it has no server under `mcpServers` or `servers`";
  } catch (error) {
    if (error instanceof LimitError) return error.message;
    throw error;
  }
}

/** The connection with each of its variables replaced by what `valueFor` gives. Undefined leaves one as it is. */
export function withVariables(
  connection: Connection,
  valueFor: (variable: Variable) => string | undefined,
): Connection {
  const expand = (text: string): string =>
    text.replace(VARIABLE, (written, kind, name, fallback) => valueFor({ kind, name, fallback }) ?? written);
  const expandEach = (table: Readonly<Record<string, string>>): Record<string, string> =>
    Object.fromEntries(Object.entries(table).map(([key, value]) => [key, expand(value)]));
  if (connection.transport !== "stdio")
    return { ...connection, url: expand(connection.url), headers: expandEach(connection.headers) };
  const { command, args, env, envFile, cwd } = connection;
  return {
    transport: "stdio",
    command: expand(command),
    args: args.map(expand),
    env: expandEach(env),
    envFile: envFile && expand(envFile),
    cwd: cwd && expand(cwd),
  };
}

export function variablesOf(connection: Connection): Variable[] {
  const variables: Variable[] = [];
  withVariables(connection, (variable) => void variables.push(variable));
  return variables;
}

function connectionOf(entry: JsonObject): Connection | string {
  const { type, command, args = [], url } = entry;
  const transport = TRANSPORTS.get(type ?? (url === undefined ? "stdio" : "http"));
  if (!transport) return "its `type` is not `stdio`, `http` or `sse`";
  const tableKey = transport === "stdio" ? "env" : "headers";
  const written = entry[tableKey] ?? {};
  if (!isObject(written)) return `its ${code(tableKey)} is not an object`;
  const table = Object.fromEntries(
    Object.entries(written).flatMap(([key, value]) => (value === null ? [] : [[key, String(value)]])),
  );
  if (transport !== "stdio") return typeof url === "string" ? { transport, url, headers: table } : "it has no `url`";
  if (typeof command !== "string" || command === "") return "it has no `command` or `url`";
  if (!Array.isArray(args)) return "its `args` is not a list";
  const [envFile, cwd] = [entry.envFile, entry.cwd].map((path) => (typeof path === "string" ? path : undefined));
  return { transport, command, args: args.map(String), env: table, envFile, cwd };
}

function isObject(json: Json | undefined): json is JsonObject {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}
