import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { SSEServerTransport } from "@modelcontextprotocol/sdk/server/sse.js";
import { StreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/streamableHttp.js";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { describeConnection } from "../../server/src/config/mcp-secrets";
import { readMcpServers } from "../../server/src/config/mcp-servers";
import { askServers } from "../../server/src/host/mcp/ask";
import { folderOf, read } from "../cli/support";
import { mcpTool, stdioServer } from "./servers";

function serversOf(entry, path = join(folderOf(), ".mcp.json")) {
  return readMcpServers({ path, language: "json", text: JSON.stringify({ servers: { one: entry } }) });
}

async function ask(entry, options = {}) {
  const [{ tools }] = await askServers(serversOf(entry, options.path), options);
  return typeof tools === "string" ? tools : tools.map(({ name }) => name);
}

function isRunning(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

describe("stdio", () => {
  test("reads every page, calls no tool, and ends the server", async () => {
    const folder = folderOf();
    const entry = stdioServer([mcpTool("a"), mcpTool("b")], { env: { LOG: join(folder, "log") } });
    expect(await ask(entry)).toEqual(["a", "b"]);
    const [pid, ...methods] = read(folder, "log").trim().split("\n");
    expect(methods).toEqual(["initialize", "notifications/initialized", "tools/list", "tools/list"]);
    expect(isRunning(Number(pid.slice(4)))).toBe(false);
  });

  test.skipIf(process.platform === "win32")("ends a mute server, also behind a launcher", async () => {
    const folder = folderOf({ log: "" });
    const { command, args, env } = stdioServer([], { args: ["mute"], env: { LOG: join(folder, "log") } });
    const entry = { command: "sh", args: ["-c", '"$0" "$@"; exit', command, ...args], env };
    expect(await ask(entry, { muteSeconds: 1 })).toBe("it gave no answer for 1 s");
    const pid = Number(/\d+/.exec(read(folder, "log"))[0]);
    await vi.waitFor(() => expect(isRunning(pid)).toBe(false), { timeout: 10_000 });
  });

  test.each([
    ["crash", expect.stringContaining("ended before it answered")],
    ["error", "it answered with the error -32603"],
    ["endless", expect.stringContaining("past 1000 pages")],
    ["toolless", []],
  ])("a server that is %s", async (behaviour, outcome) => {
    expect(await ask(stdioServer([], { args: [behaviour] }))).toEqual(outcome);
  });

  test("fills in variables, inputs and an env file, and starts in the project's folder", async () => {
    const folder = folderOf({ ".env": "LOG=log\n" });
    const tools = ["${input:name}", "${TOOLVET_UNSET:-fallback}", "${env:TOOLVET_SET}"].map((name) => mcpTool(name));
    vi.stubEnv("TOOLVET_SET", "set");
    onTestFinished(() => vi.unstubAllEnvs());
    const entry = { ...stdioServer(tools), envFile: "${workspaceFolder}/.env" };
    const options = { path: join(folder, ".vscode/mcp.json"), inputs: { name: "typed" } };
    expect(await ask(entry, options)).toEqual(["typed", "fallback", "set"]);
    expect(read(folder, "log")).toContain("tools/list");
  });
});

test.each([
  [{ command: "./no-such-server" }, "`command` or `cwd` does not exist"],
  [{ command: "${TOOLVET_UNSET}" }, "`TOOLVET_UNSET` is not set"],
  [{ command: "${input:key}" }, "the input `key`"],
  [{ command: "./no-such-server", args: "a b" }, "`args` is not a list"],
  [{ type: "ws" }, "its `type`"],
  [{ url: "no address" }, "no HTTP address"],
  [null, "no `command` or `url`"],
])("names what is wrong with %j", async (entry, cause) => {
  expect(await ask(entry)).toContain(cause);
});

describe("HTTP", () => {
  async function listening(handle) {
    const server = createServer(handle).listen(0, "127.0.0.1");
    onTestFinished(() => server.close().closeAllConnections());
    await once(server, "listening");
    return `http://127.0.0.1:${server.address().port}/mcp`;
  }

  function realServer() {
    const server = new McpServer({ name: "test", version: "1" });
    server.registerTool("remote", {}, () => ({ content: [] }));
    return server;
  }

  test("sends the headers, and ends its session", async () => {
    const onsessionclosed = vi.fn();
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: () => "one", onsessionclosed });
    await realServer().connect(transport);
    const url = await listening((request, response) =>
      request.headers.authorization === "Bearer right"
        ? transport.handleRequest(request, response)
        : response.writeHead(401).end(request.headers.authorization),
    );
    expect(await ask({ url, headers: { Authorization: "Bearer wrong" } })).toMatch(
      /^it answered HTTP 401; put a valid/,
    );
    expect(await ask({ url, headers: { Authorization: "Bearer right" } })).toEqual(["remote"]);
    expect(onsessionclosed).toHaveBeenCalled();
  });

  test("speaks the older SSE transport", async () => {
    let transport: SSEServerTransport;
    const url = await listening((request, response) => {
      if (request.method === "POST") return transport.handlePostMessage(request, response);
      transport = new SSEServerTransport("/messages", response);
      return realServer().connect(transport);
    });
    expect(await ask({ type: "sse", url })).toEqual(["remote"]);
  });

  test.each(["http", "sse"])("gives up on a mute %s server", async (type) => {
    expect(await ask({ type, url: await listening(() => {}) }, { muteSeconds: 0.2 })).toContain("no answer");
  });

  test("follows no redirect to another server", async () => {
    const other = vi.fn((_, response) => response.end());
    const location = await listening(other);
    const url = await listening((_, response) => response.writeHead(307, { location }).end());
    expect(await ask({ url })).toBe("it answered HTTP 307");
    expect(other).not.toHaveBeenCalled();
  });
});

test.each([
  [
    {
      command: "npx",
      args: ["-y", "db server", "postgres://me:hunter22@db/shop", "--api-key", "swordfish"],
      env: { A: "b" },
    },
    'run npx -y "db server" postgres://***@db/shop --api-key ***, with A',
  ],
  [
    { command: "docker", args: ["-e", "TOKEN=swordfish", "--token", "${TOKEN}"] },
    "run docker -e TOKEN=*** --token ${TOKEN}",
  ],
  [
    { url: "https://example.invalid/s/a1b2c3d4e5f6a7b8c9/mcp?key=swordfish" },
    "contact https://example.invalid/s/***/mcp?key=***",
  ],
])("describes %j without its secrets", (entry, description) => {
  expect(describeConnection(serversOf(entry)[0].connection)).toBe(description);
});
