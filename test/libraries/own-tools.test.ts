import { describe, expect, test } from "vitest";
import { alarms } from "../support/check";

const WARNED = ['warning invalid-tool-name: "fs.read"'];

const pythonAdapter = (name = "tool.name", schema = "tool.input_schema") => ({
  "llm.py": `import anthropic
def describe(tool):
    return {"name": ${name}, "description": tool.description, "input_schema": ${schema}}`,
});
const ATTRIBUTES = `class ReadTool:
    name = "fs.read"
    description = "Reads."
    input_schema = {"type": "object"}`;

describe("a tool in the format that the project's adapter reads", () => {
  test.each(
    Object.entries({
      "class attributes": ATTRIBUTES,
      "properties of a base": `class Tool:
    @property
    def name(self):
        return self.get_name()
    description = ""
    input_schema = {}
class ReadTool(Tool):
    def get_name(self):
        return "fs.read"`,
      "fields that a constructor sets": `class Tool:
    def __init__(self, name, description):
        self.name = name
        self.description = description
        self.input_schema = {"type": "object"}
class ReadTool(Tool):
    def __init__(self):
        super().__init__(name="fs.read", description="Reads.")`,
      "a dictionary with its handler": `TOOL = {"name": "fs.read", "description": "Reads.", "input_schema": {}, "run": run}`,
    }),
  )("is checked, as %s", (_shape, text) => {
    expect(alarms("py", text, { files: pythonAdapter() })).toEqual(WARNED);
    expect(alarms("py", text, { files: { "llm.py": "import anthropic" } })).toEqual([]);
  });

  test("may be OpenAI's, which the adapter takes apart", () => {
    const adapter = `import anthropic
def convert(tool):
    return {"name": tool["function"]["name"], "description": tool["function"].get("description", ""),
        "input_schema": tool["function"].get("parameters", {})}`;
    const text =
      'TOOLS = [{"type": "function", "function": {"name": "fs.read", "description": "Reads.", "parameters": {}}}]';
    expect(alarms("py", text, { files: { "llm.py": adapter } })).toEqual(WARNED);
    expect(alarms("py", text, { files: pythonAdapter() })).toEqual([]);
  });

  test("is left alone where the adapter works out another name", () => {
    const files = { ...pythonAdapter('tool.name.replace(".", "_")'), "plain.py": pythonAdapter()["llm.py"] };
    expect(alarms("py", ATTRIBUTES, { files })).toEqual([]);
  });

  test("has its schema checked only where that is passed on as it is", () => {
    const text = ATTRIBUTES.replace("fs.read", "read").replace('"object"', '"object", "properties": {"$top": {}}');
    expect(alarms("py", text, { files: pythonAdapter() })).toEqual(['warning invalid-property-key: "$top"']);
    expect(alarms("py", text, { files: pythonAdapter("tool.name", "clean(tool.input_schema)") })).toEqual([]);
  });

  const server = {
    "package.json": '{ "dependencies": { "@modelcontextprotocol/sdk": "1.20.0" } }',
    "server.ts": `export function add(server, tool) {
      server.registerTool(tool.name, { description: tool.description, inputSchema: shapeOf(tool.parameters) }, tool.run); }`,
  };

  test.each([
    'export const readTool = { name: "fs.read", description: "Reads.", parameters: schema, run };',
    'const read = { name: "fs.read", description: "Reads.", parameters: schema }; export const fileTools = [read];',
    'export class ReadTool { name = "fs.read"; description = "Reads."; parameters = schema; }',
  ])("is checked in an MCP server: %s", (text) => {
    expect(alarms("ts", text, { files: server })).toEqual(WARNED);
  });

  test("has its zod schema checked", () => {
    const text = `import { z } from "zod";
      export const readTool = { name: "read", description: "Reads.", parameters: z.object({ $top: z.string() }) };`;
    expect(alarms("ts", text, { files: server })).toEqual(["warning invalid-property-key: $top"]);
  });

  test.each([
    'export const toolTour = { name: "First steps", description: "A tour.", parameters: schema };',
    'export const toolPrompt = { name: "fs.read", description: "Reads.", args: schema };',
  ])("%s is none", (text) => {
    expect(alarms("ts", text, { files: server })).toEqual([]);
  });
});

test("a specification for Converse that no request sends is checked where the project calls Claude", () => {
  const text = `export class Read {
    static toolSpec = { name: "fs.read", description: "Reads.", inputSchema: { json: { type: "object" } } }; }`;
  const files = { "llm.ts": 'export const id = "global.anthropic.claude-sonnet-4-6";' };
  expect(alarms("ts", text, { files })).toEqual(WARNED);
  expect(alarms("ts", text)).toEqual([]);
});

test.each([
  [
    "py",
    'from langchain_core.tools import BaseTool\nclass Read(BaseTool):\n    name: str = "fs.read"\n    description: str = "Reads."\n    def _run(self): pass',
  ],
  [
    "ts",
    'import { Tool } from "@langchain/core/tools"; export class Read extends Tool { name = "fs.read"; description = "Reads."; _call() {} }',
  ],
])("the name of a subclass of LangChain's tools is checked where the project calls Claude: %s", (extension, text) => {
  expect(alarms(extension, text, { files: { "llm.py": "import anthropic" } })).toEqual(WARNED);
  expect(alarms(extension, text)).toEqual([]);
});
