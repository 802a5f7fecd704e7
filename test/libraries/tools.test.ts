import { describe, expect, test } from "vitest";
import { lensesOf } from "../../server/src/features/lenses";
import { tokenBudgets } from "../../server/src/features/tokens";
import { alarms, analyse, findings, fixed, json } from "../support/check";

const using = (dependencies, rest = {}) => ({ ...rest, files: { "package.json": json({ dependencies }) } });
const ZOD_4 = using({ zod: "4.6.7" });
const ZOD_3 = using({ zod: "^3.23.8" });
const messages = (...input) => analyse("ts", ...input).analysis.findings.map(({ message }) => message);

describe("Anthropic's helpers", () => {
  const declared = (schema, rest = "") => `import { betaZodTool } from "@anthropic-ai/sdk/helpers/beta/zod";
import { z } from "zod";
export const page = betaZodTool({ name: "page", description: "Gets a page.", ${rest} inputSchema: ${schema}, run: () => "" });`;
  const sent = (...parts) => `import Anthropic from "@anthropic-ai/sdk";\n${declared(...parts)}
new Anthropic().beta.messages.toolRunner({ model: "claude-opus-5-5", max_tokens: 9, messages: [], tools: [page] });`;
  const strict = (field) => sent(`z.object({ n: ${field} })`, "strict: true,");

  test("a finding stands on the call that causes it, and speaks of zod", () => {
    expect(findings("ts", strict("z.number().int()"))).toEqual(["error strict-unsupported-keyword: int()"]);
    expect(messages(strict("z.number().int()"))[0]).toMatch(/^`\.int\(\)` adds the bounds .* `\.refine\(\)`/);
  });

  test.each([
    ["z.number().int()", "z.number().refine(Number.isInteger) }"],
    ["z.int()", "z.number().refine(Number.isInteger) }"],
    ['z.number().min(1).max(9).describe("N.")', 'z.number().describe("N.") }'],
    ["z\n  .number() // Any.\n  .positive()\n  .optional()", "z\n  .number() // Any.\n  .optional() }"],
    ["z.number() // Any.\n  .positive()", "z.number() // Any.\n   }"],
    ["z.looseObject({ a: z.string() })", "n: z.object({ a: z.string() }) }"],
    ["z.object({ a: z.string() }).passthrough()", "n: z.object({ a: z.string() }) }"],
  ])("%j is mended for strict mode", (field, after) => {
    expect(fixed("ts", strict(field))).toContain(after);
  });

  test.each([
    ["z.record(z.string(), z.string())", "error strict-open-object: z.record(z.string(), z.string())"],
    ["z.object({ a: z.string() }).loose()", "error strict-open-object: loose()"],
    ["z.string().regex(/a(?=b)/)", "error strict-unsupported-keyword: regex(/a(?=b)/)"],
    ["z.date()", "error refused-by-library: z.date()"],
    ["z.string().transform(Number)", "error refused-by-library: transform(Number)"],
  ])("%s cannot be strict", (field, finding) => {
    expect(alarms("ts", strict(field))).toContain(finding);
  });

  test("a property with a default is required", () => {
    const many = Array.from({ length: 25 }, (_, index) => `p${index}: z.string().default("x")`).join();
    expect(alarms("ts", sent(`z.object({ ${many} })`, "strict: true,"))).toEqual([]);
    const schema = "z.object({ q: z.string(), limit: z.number().default(10) })";
    expect(messages(sent(schema, 'input_examples: [{ q: "cats" }],'))).toEqual([expect.stringContaining("`limit`")]);
  });

  test("a tool that no request sends gets a warning that says what it depends on", () => {
    const text = declared('z.object({ "ids[]": z.string() })');
    expect(findings("ts", text)).toEqual(['warning invalid-property-key: "ids[]"']);
    expect(messages(text)[0]).toContain("any request that sends the tool unchanged");
    expect(fixed("ts", text)).toContain('z.object({ "ids": z.string() })');
  });

  test("zod 3 is refused", () => {
    expect(alarms("ts", sent("z.object({})"), ZOD_3)).toEqual(["error refused-by-library: z.object({})"]);
  });

  test("an output format is repaired, but may still throw", () => {
    const format = (field) => `import { zodOutputFormat } from "@anthropic-ai/sdk/helpers/zod"; import { z } from "zod";
      export const format = zodOutputFormat(z.object({ a: ${field} }));`;
    expect(alarms("ts", format("z.number().min(1)"))).toEqual([]);
    expect(alarms("ts", format("z.date()"))).toEqual(["error refused-by-library: z.date()"]);
  });

  test("a standard schema may bring its JSON Schema along", () => {
    const text = `import { betaStandardSchemaTool } from "@anthropic-ai/sdk/helpers/beta/standard-schema";
      betaStandardSchemaTool({ name: "a", description: "A.", inputSchema: v.object({}),
        jsonSchema: { type: "object", properties: { "a b": { type: "string" } } } });`;
    expect(alarms("ts", text)).toEqual(['warning invalid-property-key: "a b"']);
  });
});

test("a cast to a type of three names leaves the schema as it is", () => {
  const text = `import Anthropic from "@anthropic-ai/sdk"; import { z } from "zod";
    const input_schema = z.toJSONSchema(z.object({ "a b": z.string() })) as Anthropic.Tool.InputSchema;
    new Anthropic().messages.create({ model: "claude-opus-5", tools: [{ name: "a", description: "A.", input_schema }] });`;
  expect(alarms("ts", text)).toEqual(['error invalid-property-key: "a b"']);
});

describe("the AI SDK", () => {
  const IMPORTS = `import { openai } from "@ai-sdk/openai";
import { generateText, tool } from "ai"; import { z } from "zod";\n`;
  const call = (tools, model = 'anthropic("claude-opus-5-5")') =>
    `${model.startsWith("anthropic") ? 'import { anthropic } from "@ai-sdk/anthropic";' : ""}${IMPORTS}generateText({ model: ${model}, tools: { ${tools} } });`;
  const made = (schema, rest = "") => `tool({ description: "Acts.", ${rest} inputSchema: ${schema} })`;
  const strict = (field) => `act: ${made(`z.object({ n: ${field} })`, "strict: true,")}`;

  test("what depends on zod's version needs that version", () => {
    const text = call(strict("z.number().int()"));
    expect(alarms("ts", text, ZOD_4)).toEqual(["error strict-unsupported-keyword: int()"]);
    expect(alarms("ts", text, ZOD_3)).toEqual([]);
    expect(alarms("ts", text)).toEqual([]);
    expect(alarms("ts", call(strict("z.number().min(1).max(9)")))).toEqual([
      "error strict-unsupported-keyword: min(1)",
    ]);
  });

  test("`strict` does not count where the provider drops it", () => {
    const text = call(strict("z.number().min(1)"));
    expect(alarms("ts", text, using({ ai: "^5.0.0" }))).toEqual([]);
    expect(fixed("ts", text, { title: "Remove `strict`" })).not.toContain("strict");
  });

  test("a union at the top, and a tuple anywhere, are refused", () => {
    const union = 'z.discriminatedUnion("k", [z.object({ k: z.literal("a") }), z.object({ k: z.literal("b") })])';
    expect(alarms("ts", call(`act: ${made(union)}`))).toEqual([`error invalid-schema-root: ${union}`]);
    expect(alarms("ts", call(`act: ${made("z.object({ at: z.tuple([z.number()]) })")}`))).toEqual([
      "error invalid-schema: z.tuple([z.number()])",
    ]);
  });

  test("a key is the tool's name", () => {
    expect(fixed("ts", call(`"fs.read": ${made("z.object({})")}`))).toContain('"fs_read": tool(');
  });

  test("the provider drops a fifth cache marker", () => {
    const marked = made("z.object({})", 'providerOptions: { anthropic: { cacheControl: { type: "ephemeral" } } },');
    expect(alarms("ts", call([..."abcde"].map((name) => `${name}: ${marked}`).join()))).toEqual([]);
  });

  test("a tool for a model that is not shown is checked only where Claude is in use", () => {
    const tools = `"fs.read": ${made('z.object({ "a b": z.string() })')}`;
    const declared = { models: ["claude-opus-5"] };
    expect(alarms("ts", call(tools, "pick()"))).toEqual([]);
    expect(alarms("ts", call(tools, "pick()"), declared)).toEqual([
      'warning invalid-tool-name: "fs.read"',
      'warning invalid-property-key: "a b"',
    ]);
    expect(alarms("ts", call(tools, 'openai("gpt-5")'), declared)).toEqual([]);
    expect(alarms("ts", call(tools, '"anthropic/claude-opus-5"'))).toHaveLength(2);
  });

  test("a tool on its own", () => {
    const text = `${IMPORTS}export const weather = ${made('z.object({ "filter[city]": z.string() })')};`;
    expect(alarms("ts", text)).toEqual([]);
    expect(alarms("ts", `// toolvet-model claude-opus-5-6\n${text}`)).toEqual([
      'warning invalid-property-key: "filter[city]"',
    ]);
  });
});

describe("LangChain", () => {
  const bound = (rest) => `import { ChatAnthropic } from "@langchain/anthropic";
import { DynamicStructuredTool, tool } from "@langchain/core/tools"; import { z } from "zod";
new ChatAnthropic({ model: "claude-sonnet-5-5" }).bindTools(${rest});`;
  const wire = (schema) => `{ name: "a", description: "A.", input_schema: { type: "object", ${schema} } }`;

  test.each([
    ['[{ type: "wait_20261101", name: "wait" }]', 'error refused-by-library: "wait_20261101"'],
    [`[${wire('anyOf: [{ required: ["x"] }]')}]`, "warning dropped-by-library: anyOf"],
    [
      `[${wire('properties: { n: { type: "number", minimum: 1 } }, additionalProperties: false')}], { strict: true }`,
      "error strict-unsupported-keyword: minimum",
    ],
    ['[new DynamicStructuredTool({ name: "a.b", schema: z.object({}) })]', 'error invalid-tool-name: "a.b"'],
    ['[{ name: "a.b", description: "A.", schema: z.object({}) }]', 'error invalid-tool-name: "a.b"'],
    ['[{ type: "function", function: { name: "a.b", description: "A." } }]', 'error invalid-tool-name: "a.b"'],
  ])("%s", (tools, finding) => {
    expect(alarms("ts", bound(tools))).toEqual([finding]);
  });

  test("a tuple and a plain string are legal", () => {
    const tools = `[tool(run, { name: "a", schema: z.object({ at: z.tuple([z.number()]) }) }), tool(run, { name: "b", schema: z.string() })]`;
    expect(alarms("ts", bound(tools), ZOD_4)).toEqual([]);
  });

  test("a later release may know more tools", () => {
    const options = using({ "@langchain/anthropic": "2.0.0" });
    expect(alarms("ts", bound('[{ type: "wait_20261101", name: "wait" }]'), options).join()).not.toContain("library");
  });
});

describe("MCP servers", () => {
  const server = (
    rest,
  ) => `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js"; import { z } from "zod";
const server = new McpServer({ name: "files", version: "1" });\n${rest}`;
  const NAME = 'warning invalid-tool-name: "fs.read"';

  test.each([
    server('server.registerTool("fs.read", { description: "Reads.", inputSchema: { path: z.string() } }, run);'),
    server('server.tool("fs.read", "Reads.", { path: z.string() }, { readOnlyHint: true }, run);'),
    server('server.tool("fs.read", { readOnlyHint: true }, run);'),
    server('for (const [name, text] of [["fs_list", "Lists."], ["fs.read", "Reads."]]) server.tool(name, text, run);'),
    'import { FastMCP } from "fastmcp"; new FastMCP({}).addTool({ name: "fs.read", description: "Reads." });',
    `import { createSdkMcpServer, tool } from "@anthropic-ai/claude-agent-sdk";
    createSdkMcpServer({ name: "files", tools: [tool("fs.read", "Reads.", {}, run)] });`,
  ])("a name is checked in %#", (text) => {
    expect(alarms("ts", text)).toEqual([NAME]);
    expect(fixed("ts", text)).toContain('"fs_read"');
  });

  test("another library's `tool` is left alone", () => {
    expect(alarms("ts", 'import { Server } from "other"; new Server().tool("fs.read", "Reads.", run);')).toEqual([]);
  });

  test("the tools form one list, whose tokens are counted", () => {
    const text =
      server(`function addMore() { server.tool("b", "Writes.", { text: z.string().describe("Text.") }, run); }
      server.tool("a", "Reads.", run); addMore();`);
    const { analysis } = analyse("ts", text, ZOD_4);
    const [budget, ...others] = tokenBudgets(analysis);
    expect(others).toEqual([]);
    expect(budget).toMatchObject({ partial: false, rows: [{ name: "a" }, { name: "b" }] });
    expect(lensesOf(analysis).filter(({ kind }) => kind === "tokens")).toHaveLength(1);
  });

  test("a refinement hides the parameters in zod 3 only", () => {
    const text = server('server.registerTool("a", { inputSchema: z.object({ a: z.string() }).refine(check) }, run);');
    expect(alarms("ts", text, ZOD_3)).toEqual(["warning dropped-by-library: refine(check)"]);
    expect(alarms("ts", text, ZOD_4)).toEqual([]);
    expect(alarms("ts", text)).toEqual([]);
  });

  test("a union at the top is hidden by the first SDK and listed by the second", () => {
    const union = "z.union([z.object({ a: z.string() }), z.object({})])";
    const text = server(`server.registerTool("a", { inputSchema: ${union} }, run);`);
    expect(alarms("ts", text)).toEqual([`warning dropped-by-library: ${union}`]);
    expect(alarms("ts", text.replace("sdk/server/mcp.js", "server"))).toEqual([
      `warning invalid-schema-root: ${union}`,
    ]);
  });

  test("a table of tools is checked in a project that is a server", () => {
    const text = 'export const TOOLS = [{ name: "fs.read", description: "Reads.", inputSchema: { type: "object" } }];';
    const options = using({ "@modelcontextprotocol/sdk": "^1.20.0" });
    expect(alarms("ts", text, options)).toEqual([NAME]);
    expect(alarms("ts", text)).toEqual([]);
    expect(alarms("ts", text.replace("{ name", '{ id: "read", name'), options)).toEqual([]);
  });

  test("a saved reply", () => {
    const inputSchema = { oneOf: [{ type: "object" }], properties: { "a[]": { type: "string", required: true } } };
    const reply = {
      jsonrpc: "2.0",
      id: 1,
      result: { tools: [{ name: "fs.read", description: "Reads.", inputSchema }] },
    };
    expect(alarms("json", json(reply))).toEqual([
      NAME,
      'warning invalid-schema-root: "oneOf"',
      'warning invalid-property-key: "a[]"',
      "warning invalid-schema: true",
    ]);
  });
});

describe("Converse", () => {
  const converse = (name, choice, model = '"us.anthropic.claude-opus-5-5"') => `import boto3
spec = {"name": "${name}", "description": "Does it.", "inputSchema": {"json": {"type": "object"}}}
config = {"tools": [{"toolSpec": spec}, {"cachePoint": {"type": "default"}}], "toolChoice": ${choice}}
boto3.client("bedrock-runtime").converse(modelId=${model}, messages=[], toolConfig=config)`;

  test("its tools are checked", () => {
    expect(alarms("py", converse("a.b", '{"auto": {}}'))).toEqual(['error invalid-tool-name: "a.b"']);
    expect(alarms("py", converse("a.b", '{"auto": {}}', '"amazon.nova-pro-v1:0"'))).toEqual([]);
  });

  test.each(['{"any": {}}', '{"tool": {"name": "a"}}'])(
    "the choice %s is refused and mended in its own format",
    (choice) => {
      expect(alarms("py", converse("a", choice))).toEqual([expect.stringContaining("error unsupported-tool-choice")]);
      expect(fixed("py", converse("a", choice), { title: "auto" })).toContain('"toolChoice": {"auto": {}}');
    },
  );
});
