import { describe, expect, test } from "vitest";
import { alarms, analyse, fixed } from "../../support/check";

const BODY = 'def weather(city: str) -> str:\n    """Gives the weather."""\n';
const BAD_NAME = 'warning invalid-tool-name: "sky.weather"';
const indented = (text) => text.replace(/^(?=.)/gm, "    ");
const listsOf = (text) =>
  analyse("py", text)
    .analysis.requests.filter(({ audience }) => audience)
    .map(({ tools }) => tools.map(({ name }) => name));

describe.each([
  "from mcp.server.fastmcp import FastMCP",
  "from mcp.server import MCPServer as FastMCP",
  "from fastmcp import FastMCP",
])("%s", (imports) => {
  const server = `${imports}\nmcp = FastMCP("sky")\n`;
  const decorated = `@mcp.tool(name="sky.weather")\n${BODY}`;

  test.each([
    ["a decorator", server + decorated],
    ["a positional name", `${server}@mcp.tool("sky.weather")\nasync ${BODY}`],
    ["a decorator of the user's below it", `${server}@mcp.tool(name="sky.weather")\n@retrying\n${BODY}`],
    [
      "a loop",
      `${server}${BODY}for name, handler in {"sky.weather": weather}.items():\n    mcp.tool(name=name)(handler)\n`,
    ],
    ["an annotated parameter", `${imports}\ndef register(mcp: FastMCP):\n${indented(decorated)}`],
    ["a subclass", `${imports}\nclass Sky(FastMCP):\n    pass\nmcp = Sky("sky")\n${decorated}`],
    [
      "a field",
      `${imports}\nclass App:\n    def __init__(self):\n        self.mcp = FastMCP("sky")\n        self.mcp.tool(name="sky.weather")(self.weather)\n    def weather(self, city: str): pass\n`,
    ],
  ])("an illegal name with %s", (_, text) => {
    expect(alarms("py", text)).toEqual([BAD_NAME]);
  });

  test.each(["validate_call", "validate_call(validate_return=True)"])("%s keeps the function's name", (decorator) => {
    expect(listsOf(`from pydantic import validate_call\n${server}@mcp.tool()\n@${decorator}\n${BODY}`)).toEqual([
      ["weather"],
    ]);
  });

  test("a long decorator with options keeps the function's name", () => {
    const traced = `import functools
def traced(label):
    def decorate(function):
        @functools.wraps(function)
        def wrapper(*args, **keywords):
            ${"log(label, args, keywords); ".repeat(30)}return function(*args, **keywords)
        return wrapper
    return decorate
`;
    expect(listsOf(`${server}${traced}@mcp.tool()\n@traced("sky")\n${BODY}`)).toEqual([["weather"]]);
  });

  test("a decorator that picks a wrapper keeps the function's name", () => {
    const logged = `import functools, inspect
def logged(function):
    @functools.wraps(function)
    def plain(*args, **kwargs): return function(*args, **kwargs)
    @functools.wraps(function)
    async def waiting(*args, **kwargs): return await function(*args, **kwargs)
    return waiting if inspect.iscoroutinefunction(function) else plain
`;
    expect(listsOf(`${server}${logged}@mcp.tool()\n@logged\n${BODY}`)).toEqual([["weather"]]);
  });

  test("a function that builds the server is listed once, with the names that its caller gives", () => {
    const body = `mcp = FastMCP("sky")\n@mcp.tool(name=prefix + "weather")\n${BODY}`;
    expect(listsOf(`${imports}\ndef create(prefix):\n${indented(body)}create("sky_")\n`)).toEqual([["sky_weather"]]);
  });

  test("a server from another module", () => {
    const options = { files: { "app.py": server } };
    expect(alarms("py", `from app import mcp\n${decorated}`, options)).toEqual([BAD_NAME]);
    expect(fixed("py", `from app import mcp\n${decorated}`, options)).toContain('name="sky_weather"');
  });

  test("its tools form one list, each once", () => {
    const text = `${server}@mcp.tool()\n${BODY}def register(server: FastMCP):\n    @server.tool()\n    def time(): pass\nregister(mcp)\n`;
    expect(listsOf(text)).toEqual([["weather", "time"]]);
  });

  test("an alias, and a parameter in another script", () => {
    const text = `${server}from pydantic import Field\n@mcp.tool()\ndef find(größe: int, where: str = Field(alias="$filter")): pass\n`;
    expect(alarms("py", text)).toEqual([
      "warning invalid-property-key: größe",
      'warning invalid-property-key: "$filter"',
    ]);
  });

  test("a second tool of one name hides the other", () => {
    const twice = `${server}@mcp.tool()\n${BODY}@mcp.tool(name="weather")\ndef forecast(): pass\n`;
    expect(alarms("py", twice).map((alarm) => alarm.split(":")[0])).toEqual(["warning dropped-by-library"]);
    const either = `${server}def old():\n${indented(`@mcp.tool()\n${BODY}`)}def new():\n${indented(`@mcp.tool()\n${BODY}`)}`;
    expect(alarms("py", either)).toEqual([]);
  });
});

test("a `tool` method of anything else is left alone", () => {
  expect(
    alarms("py", `from plugins import Registry\nmcp = Registry()\n@mcp.tool(name="sky.weather")\n${BODY}`),
  ).toEqual([]);
});

test.each([
  ["mcp.server.fastmcp", `@mcp.tool\n${BODY}`],
  ["mcp.server.fastmcp", "@mcp.tool()\ndef find(_id: int): pass"],
  ["fastmcp", "@mcp.tool\ndef find(**filters): pass"],
])("what %s refuses is said as that: %#", (module, tool) => {
  const found = alarms("py", `from ${module} import FastMCP\nmcp = FastMCP("sky")\n${tool}`);
  expect(found.map((alarm) => alarm.split(":")[0])).toEqual(["warning refused-by-library"]);
});

test.each([
  ["mcp.server.fastmcp", 'mcp.add_tool(weather, "sky.weather")'],
  ["fastmcp", 'mcp.tool(weather, name="sky.weather")'],
  ["fastmcp", 'from fastmcp.tools import Tool\nmcp.add_tool(Tool.from_function(weather, name="sky.weather"))'],
])("registration by a call in %s: %#", (module, registration) => {
  const text = `from ${module} import FastMCP\nmcp = FastMCP("sky")\n${BODY}${registration}`;
  expect(alarms("py", text)).toEqual([BAD_NAME]);
  expect(listsOf(text)).toEqual([["sky.weather"]]);
});

describe("the low-level server", () => {
  const IMPORTS = "from mcp import types\nfrom mcp.server import Server\nfrom pydantic import BaseModel, Field\n";
  const listing = (tools) =>
    `server = Server("sky")\n@server.list_tools()\nasync def list_tools():\n    return [${tools}]\n`;
  const tool = (name, schema = '{"type": "object"}') =>
    `types.Tool(name="${name}", description="Gives it.", inputSchema=${schema})`;

  test("lists each tool once", () => {
    const text = `${IMPORTS}TIME = ${tool("time")}\n${listing(`TIME, ${tool("sky.weather")}`)}`;
    expect(listsOf(text)).toEqual([["time", "sky.weather"]]);
    expect(alarms("py", text)).toEqual([BAD_NAME]);
  });

  test("lists a schema as it is written or derived", () => {
    expect(alarms("py", IMPORTS + listing(tool("time", '{"oneOf": [{"type": "object"}]}')))).toEqual([
      'warning invalid-schema-root: "oneOf"',
    ]);
    const model = 'class Query(BaseModel):\n    ids: list[int] = Field(alias="ids[]")\n';
    expect(alarms("py", IMPORTS + model + listing(tool("find", "Query.model_json_schema()")))).toEqual([
      'warning invalid-property-key: "ids[]"',
    ]);
  });

  test("of version 2 takes its handler as an argument", () => {
    const text = `${IMPORTS}async def handle(context, params):
    return types.ListToolsResult(tools=[types.Tool(name="sky.weather", input_schema={"type": "object"})])
Server("sky", on_list_tools=handle)
`;
    expect(listsOf(text)).toEqual([["sky.weather"]]);
    expect(alarms("py", text)).toEqual([BAD_NAME]);
  });

  test("a tool that no handler is seen to list is checked on its own", () => {
    expect(
      alarms("py", `${IMPORTS}class Weather:\n    def describe(self):\n        return ${tool("sky.weather")}\n`),
    ).toEqual([BAD_NAME]);
  });

  test("a tool that is renamed afterwards is judged by its new name", () => {
    expect(alarms("py", `${IMPORTS}tool = ${tool("sky.weather")}\ntool.name = "weather"\n${listing("tool")}`)).toEqual(
      [],
    );
  });
});
