import { expect, test } from "vitest";
import { textAt } from "../../server/src/values/source";
import { alarms } from "../support/check";
import { projectOf } from "../support/project";

const SERVER = 'import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";';
const LOW_LEVEL = `import { Server } from "@modelcontextprotocol/sdk/server/index.js";
import { ListToolsRequestSchema } from "@modelcontextprotocol/sdk/types.js";`;
const ROW = '{ name: "fs.read", description: "Reads.", inputSchema: { type: "object" } }';
const REGISTER = 'server.tool("fs.read", "Reads.", {}, async () => ({}));';

test.each(
  Object.entries({
    "a typed parameter": {
      tools: `${SERVER.replace("import", "import type")} export function add(server: McpServer) { ${REGISTER} }`,
    },
    "an untyped parameter that the server's file fills": {
      tools: `export function add(server) { ${REGISTER} }`,
      main: `${SERVER} import { add } from "./tools"; add(new McpServer({}));`,
    },
    "a server that a library hands over": {
      tools: `import { createMcpHandler } from "mcp-handler"; export const GET = createMcpHandler((server) => { ${REGISTER} });`,
    },
    "a subclass": {
      tools: `${SERVER} export class Files extends McpServer { add() { this.tool("fs.read", "Reads.", {}, run); } }`,
    },
    "a table typed as tools": {
      tools: `import type { Tool } from "@modelcontextprotocol/sdk/types.js"; export const TOOLS: Tool[] = [${ROW}];`,
    },
    "a list handler that returns another module's constant": {
      tools: `export const TOOLS = [${ROW}];`,
      main: `${LOW_LEVEL} import { TOOLS } from "./tools";
        new Server({}).setRequestHandler(ListToolsRequestSchema, async () => ({ tools: TOOLS }));`,
    },
    "a list handler in a class": {
      tools: `${LOW_LEVEL} export class App {
        constructor() { this.server = new Server({}); this.setUp(); }
        setUp() { this.server.setRequestHandler(ListToolsRequestSchema, () => { return { tools: [${ROW}] }; }); } }`,
    },
    "rows whose own functions run out of sight": {
      tools: `${SERVER} const rows = [{ id: "fs.read", prepare: async (input) => { ${"input = clean(input, input.path); ".repeat(20)} } }];
        export function add(server: McpServer) {
          for (const row of rows) server.registerTool(row.id, {}, async (input) => run(await row.prepare(input))); }`,
    },
    "a loop over another module's rows": {
      tools: 'export const ROWS = [{ id: "fs_list", text: "Lists." }, { id: "fs.read", text: "Reads." }];',
      main: `${SERVER} import { ROWS } from "./tools"; const server = new McpServer({});
        ROWS.forEach(({ id, text }) => server.registerTool(id, { description: text }, run));`,
    },
  }),
)("a name is checked where it is written, with %s", (_shape, { tools, main = "" }) => {
  const { findings } = projectOf({ "/app/package.json": "{}", "/app/tools.ts": tools, "/app/main.ts": main }).analyze(
    "/app/tools.ts",
  );
  expect(findings.map(({ severity, rule, at }) => `${severity} ${rule}: ${textAt(at)}`)).toEqual([
    'warning invalid-tool-name: "fs.read"',
  ]);
});

test("a name that the handler mends is no mistake", () => {
  const text = `${LOW_LEVEL} const rows = [${ROW}];
    const tools = rows.map((row) => ({ ...row, name: sanitize(row.name) }));
    new Server({}).setRequestHandler(ListToolsRequestSchema, () => ({ tools }));`;
  expect(alarms("ts", text)).toEqual([]);
});

test("a name may be registered only once in one run", () => {
  const twice = (between) => `${SERVER} const server = new McpServer({});
    export function first() { server.tool("a", "A.", run); ${between} server.tool("a", "B.", run); }`;
  expect(alarms("ts", twice(""))).toEqual(['warning refused-by-library: "a"']);
  expect(alarms("ts", twice("} export function second() {"))).toEqual([]);
});
