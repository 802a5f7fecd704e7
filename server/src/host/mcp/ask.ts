/** The one place where Toolvet starts or contacts anything. Call it only when the user has asked for that. */
import { homedir } from "node:os";
import { basename, dirname, resolve } from "node:path";
import { parseEnv } from "node:util";
import { secretsOf } from "../../config/mcp-secrets";
import { type Connection, type McpServer, type Variable, withVariables } from "../../config/mcp-servers";
import type { McpAnswer } from "../../features/mcp/review";
import { code } from "../../wording/words";
import { readSource } from "../read";

const MUTE_SECONDS = 30;

export interface AskOptions {
  /** The values of VS Code's `${input:id}`. */
  readonly inputs?: Readonly<Record<string, string>>;
  readonly signal?: AbortSignal;
  readonly muteSeconds?: number;
}

export async function askServers(servers: readonly McpServer[], options: AskOptions = {}): Promise<McpAnswer[]> {
  const { listTools } = await import("./client");
  const patience = { seconds: options.muteSeconds ?? MUTE_SECONDS, signal: options.signal };
  return Promise.all(
    servers.map(async (server) => {
      const secrets: string[] = [];
      const connection = resolveConnection(server, options.inputs ?? {}, secrets);
      if (typeof connection === "string") return { server, secrets, tools: connection };
      return { server, secrets: [...secrets, ...secretsOf(connection)], tools: await listTools(connection, patience) };
    }),
  );
}

/** Fills in variables, whose values it adds to `secrets`. Or gives a clause that says what is missing. */
function resolveConnection(
  { at, connection: written }: McpServer,
  inputs: Readonly<Record<string, string>>,
  secrets: string[],
): Connection | string {
  if (typeof written === "string") return written;
  const root = projectRootOf(at.file.path);
  const folders = new Map(Object.entries({ workspaceFolder: root, CLAUDE_PROJECT_DIR: root, userHome: homedir() }));
  let missing: Variable | undefined;
  const connection = withVariables(written, (variable) => {
    const { kind, name, fallback } = variable;
    if (!kind && folders.has(name)) return folders.get(name);
    const source = kind === "input" ? inputs : process.env;
    const value = Object.hasOwn(source, name) ? source[name] : undefined;
    if (value) secrets.push(value);
    const result = value || (fallback ?? value);
    // In `sh -c`, the shell fills in a variable that the entry's own `env` sets.
    const isForShell = written.transport === "stdio" && written.env[name]?.includes("${") === false;
    if (result === undefined && !isForShell) missing ??= variable;
    return result;
  });
  if (missing?.kind === "input") return `it needs the input ${code(missing.name)}, which only the editor asks for`;
  if (missing) return `the variable ${code(missing.name)} is not set`;
  if (connection.transport !== "stdio") return connection;
  const envFile = connection.envFile === undefined ? undefined : readSource(resolve(root, connection.envFile));
  if (envFile && envFile.kind !== "text") return `its \`envFile\` is not usable: ${envFile.reason}`;
  const env = { ...(envFile && (parseEnv(envFile.text) as Record<string, string>)), ...connection.env };
  return { ...connection, env, cwd: resolve(root, connection.cwd ?? ".") };
}

function projectRootOf(config: string): string {
  const folder = dirname(config);
  return [".vscode", ".cursor"].includes(basename(folder)) ? dirname(folder) : folder;
}
