/** Asks one server for its tools. This is a bundle of its own, which is loaded only then. */
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { SSEClientTransport, SseError } from "@modelcontextprotocol/sdk/client/sse.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport, StreamableHTTPError } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import { ErrorCode, McpError, PaginatedResultSchema } from "@modelcontextprotocol/sdk/types.js";
import pidtree from "pidtree";
import { version } from "../../../../package.json";
import type { Connection } from "../../config/mcp-servers";
import type { Json } from "../../values/value";

const MAX_PAGES = 1000;
const MAX_TOOLS = 10_000;
const GOODBYE_MS = 2000;

export interface Patience {
  /** How long a server may stay mute. */
  readonly seconds: number;
  readonly signal?: AbortSignal;
}

/** Its message is a clause in our own words. */
class Refusal extends Error {}

/** The tools of every page, or a clause that says why there are none. The server has ended when this settles. */
export async function listTools(connection: Connection, patience: Patience): Promise<Json[] | string> {
  const client = new Client({ name: "toolvet", version });
  let transport: Transport | undefined;
  try {
    transport = transportFor(connection);
    await within(patience, client.connect(transport));
    return client.getServerCapabilities()?.tools ? await readPages(client, patience) : [];
  } catch (error) {
    return reasonFor(error, connection);
  } finally {
    if (transport) await end(transport);
  }
}

function transportFor(connection: Connection): Transport {
  if (connection.transport === "stdio") {
    const { command, args, env, cwd } = connection;
    // What a server logs may hold the secrets that it was given.
    return new TreeEndingTransport({ command, args: [...args], env, cwd, stderr: "ignore" });
  }
  const url = URL.canParse(connection.url) ? new URL(connection.url) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new Refusal("its `url` is no HTTP address");
  const options = { requestInit: { headers: connection.headers } };
  return connection.transport === "sse"
    ? new SSEClientTransport(url, options)
    : new StreamableHTTPClientTransport(url, options);
}

async function readPages(client: Client, patience: Patience): Promise<Json[]> {
  let tools: Json[] = [];
  let cursor: string | undefined;
  for (let count = 0; count < MAX_PAGES && tools.length <= MAX_TOOLS; count++) {
    // `client.listTools` would refuse the whole page for the very mistakes that we report.
    const request = client.request({ method: "tools/list", params: { cursor } }, PaginatedResultSchema);
    const page = await within(patience, request);
    if (!Array.isArray(page.tools)) throw new Refusal("its answer has no list of tools");
    tools = tools.concat(page.tools);
    if (!page.nextCursor) return tools;
    cursor = page.nextCursor;
  }
  throw new Refusal(`its list goes on past ${MAX_PAGES} pages or ${MAX_TOOLS} tools`);
}

function within<Result>({ seconds, signal }: Patience, work: Promise<Result>): Promise<Result> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Refusal(`it gave no answer for ${seconds} s`)), seconds * 1000);
    const cancel = (): void => reject(new Refusal("it was cancelled"));
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    work.then(resolve, reject).finally(() => {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
    });
  });
}

async function end(transport: Transport): Promise<void> {
  if (transport instanceof StreamableHTTPClientTransport)
    await within({ seconds: GOODBYE_MS / 1000 }, transport.terminateSession()).catch(() => undefined);
  await transport.close();
}

/** A launcher such as `npx` or a shell leaves the server running when it is ended itself. */
class TreeEndingTransport extends StdioClientTransport {
  private ending: Promise<void> | undefined;

  override close(): Promise<void> {
    this.ending ??= this.endTree();
    return this.ending;
  }

  private async endTree(): Promise<void> {
    const descendants = this.pid === null ? [] : await pidtree(this.pid).catch(() => []);
    await super.close();
    for (const pid of descendants) {
      try {
        process.kill(pid, "SIGKILL");
      } catch {
        // It has ended by itself.
      }
    }
  }
}

/** Only codes are passed on, since the text of a server or of the network layer may repeat a secret. */
function reasonFor(error: unknown, { transport }: Connection): string {
  if (error instanceof Refusal) return error.message;
  if (error instanceof McpError)
    return error.code === ErrorCode.ConnectionClosed
      ? "it ended before it answered; start it by hand to see why"
      : `it answered with the error ${error.code}`;
  const status = error instanceof StreamableHTTPError || error instanceof SseError ? error.code : undefined;
  if (status === 401 || status === 403) return `it answered HTTP ${status}; put a valid token in its \`headers\``;
  if (status !== undefined && status > 0) return `it answered HTTP ${status}`;
  const { code, cause } = error as NodeJS.ErrnoException & { cause?: NodeJS.ErrnoException };
  const systemCode = cause?.code ?? code;
  if (systemCode === "ENOENT") return "its `command` or `cwd` does not exist";
  if (typeof systemCode === "string")
    return `it cannot be ${transport === "stdio" ? "started" : "reached"} (${systemCode})`;
  return transport === "stdio"
    ? "its answer does not follow the protocol"
    : "it cannot be reached, or does not speak MCP";
}
