/** The real libraries run on generated definitions. What we derive equals what they emit, or is unknown. */
import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "vitest";
import { analyse } from "../../support/check";
import { describeWithPython, PYTHON } from "../../support/python";
import { generateModule } from "./generate";

const SEEDS = Number(process.env.TOOLVET_SEEDS ?? 15);

const sdk = (tool, method = "messages.create") => `
import anthropic
def send():
    anthropic.Anthropic().${method}(model="claude-sonnet-4-6", max_tokens=9, messages=[], tools=[${tool}])
`;
const withSchema = (schema) => ({
  after: `import anthropic\nTOOL = {"name": "root", "input_schema": ${schema}}${sdk("TOOL")}`,
  expression: "TOOL",
});
const langchain = (tool, { decorator = "", after = "", firstParameter = "" } = {}) => ({
  decorator: `from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, InjectedToolArg, StructuredTool, tool
${decorator}`,
  firstParameter,
  after: `${after}
def send():
    from langchain_anthropic import ChatAnthropic
    ChatAnthropic(model="claude-sonnet-4-6").bind_tools([${tool}])
`,
  expression: `from_langchain(${tool})`,
});

const CONSUMERS = {
  model_json_schema: withSchema("Root.model_json_schema()"),
  TypeAdapter: withSchema("pydantic.TypeAdapter(Root).json_schema()"),
  transform_schema: withSchema("anthropic.transform_schema(Root)"),
  "@beta_tool": {
    decorator: "from anthropic import beta_tool\n@beta_tool",
    after: sdk("look_up", "beta.messages.tool_runner"),
    expression: "look_up.to_dict()",
  },
  "@beta_tool with options": {
    decorator:
      'import anthropic\n@anthropic.beta_tool(name="find", strict=True, input_schema=Root, defer_loading=None)',
    after: sdk("look_up.to_dict()"),
    expression: "look_up.to_dict()",
  },
  "LangChain's @tool": langchain("look_up", { decorator: "@tool", firstParameter: "config: RunnableConfig" }),
  "LangChain's @tool with parse_docstring": langchain("look_up", {
    decorator: '@tool("find", parse_docstring=True, error_on_invalid_docstring=False)',
    firstParameter: "user: Annotated[str, InjectedToolArg]",
  }),
  "LangChain's args_schema": langchain('StructuredTool.from_function(look_up, name="find", args_schema=Root)'),
  "a function in bind_tools": langchain("look_up"),
  "a model in bind_tools": langchain("Root"),
  "a subclass of BaseTool": langchain("Finder()", {
    after: `class Finder(BaseTool):
    name: str = "find"
    description: str = "Finds it."
    args_schema: type[BaseModel] = Root
    def _run(self, **arguments): pass`,
  }),
  "the MCP SDK": {
    decorator: 'from mcp.server.fastmcp import Context, FastMCP\nserver = FastMCP("demo")\n@server.tool()',
    firstParameter: "context: Context",
    expression: "from_sdk_server(server)",
  },
  fastmcp: {
    decorator: 'from fastmcp import Context, FastMCP\nserver = FastMCP("demo")\n@server.tool',
    firstParameter: "context: Context",
    expression: "from_fastmcp(server)",
  },
};

/** Python versions differ in how they indent a docstring, so descriptions are compared word by word. */
const words = (text) => text.trim().split(/\s+/).join(" ");

const leavesOf = (json) =>
  json !== null && typeof json === "object" ? Object.values(json).reduce((sum, part) => sum + leavesOf(part), 0) : 1;

/** Adds to `tally.wrong` each place where the value claims something else than the JSON, and counts what it knows. */
function compare(value, json, path, tally) {
  const wrong = (ours) => void tally.wrong.push(`${path}: ours ${ours}, theirs ${JSON.stringify(json)}`);
  if (value.kind === "unknown") return;
  if (value.kind === "object") {
    if (json === null || typeof json !== "object" || Array.isArray(json)) return wrong("an object");
    for (const key of new Set([...value.fields.keys(), ...Object.keys(json)])) {
      const field = value.fields.get(key);
      if (field || !value.open) compare(field?.value ?? { kind: "absent" }, json[key], `${path}.${key}`, tally);
    }
  } else if (value.kind === "list") {
    if (!Array.isArray(json) || (!value.open && json.length !== value.items.length))
      return wrong(`${value.items.length} items`);
    for (const [index, { value: item }] of value.items.entries())
      compare(item, value.open ? json.find((one) => one === item.value) : json[index], `${path}[${index}]`, tally);
  } else {
    const ours = value.kind === "null" ? null : value.value;
    const isProse = path.endsWith(".description") && typeof ours === "string" && typeof json === "string";
    if (isProse ? words(ours) !== words(json) : ours !== json) return wrong(JSON.stringify(ours));
    tally.known += json === undefined ? 0 : 1;
  }
}

describeWithPython("Python's libraries", ["pydantic", "anthropic", "langchain_core", "mcp", "fastmcp"], () => {
  const jobs = Object.entries(CONSUMERS).flatMap(([name, consumer], index) =>
    Array.from({ length: SEEDS }, (_, round) => {
      const seed = round * 100 + index;
      return {
        name,
        seed,
        source: generateModule(seed, consumer) + (consumer.after ?? ""),
        expression: consumer.expression,
      };
    }),
  );
  let emitted = [];

  beforeAll(() => {
    const input = JSON.stringify(jobs.map(({ source, expression }) => ({ source, expression })));
    const script = fileURLToPath(new URL("emit.py", import.meta.url));
    emitted = JSON.parse(execFileSync(PYTHON, [script], { input, encoding: "utf8", maxBuffer: 2 ** 28 }));
  }, 300_000);

  test.each(Object.keys(CONSUMERS))("%s", (consumer) => {
    const tally = { wrong: [], known: 0, leaves: 0, compared: 0 };
    for (const [index, { name, seed, source }] of jobs.entries()) {
      const { tool } = emitted[index];
      if (name !== consumer || !tool) continue;
      const derived = analyse("py", source).analysis.requests.flatMap(({ tools }) => tools);
      expect(derived.length, `seed ${seed}\n${source}`).toBeGreaterThan(0);
      compare(derived[0].object, tool, `seed ${seed}`, tally);
      tally.leaves += leavesOf(tool);
      tally.compared++;
    }
    expect(tally.wrong).toEqual([]);
    // Neither a library that refuses everything nor a reader that knows nothing may pass.
    expect(tally.compared).toBeGreaterThan(SEEDS / 3);
    expect(tally.known / tally.leaves).toBeGreaterThan(0.5);
  });
});
