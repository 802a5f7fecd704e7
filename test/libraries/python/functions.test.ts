import { describe, expect, test } from "vitest";
import { alarms, analyse, fixed } from "../../support/check";

const toolsOf = (text, options?) => analyse("py", text, options).analysis.requests.flatMap(({ tools }) => tools);
const namesOf = (text) => toolsOf(text).map(({ name }) => name);
const rulesOf = (text, options?) => alarms("py", text, options).map((alarm) => alarm.split(":")[0]);
const BODY = 'def weather(city: str) -> str:\n    """Gives the weather."""\n';
const BAD_NAME = 'invalid-tool-name: "sky.weather"';

describe("@beta_tool", () => {
  const IMPORTS =
    "import anthropic\nfrom anthropic import beta_async_tool, beta_tool\nfrom pydantic import BaseModel, Field\n";
  const run = (tools) =>
    `anthropic.Anthropic().beta.messages.tool_runner(model="claude-opus-5-6", max_tokens=9, messages=[], tools=[${tools}])\n`;

  test.each([
    [`@beta_tool(name="sky.weather")\n${BODY}`, "weather"],
    [`@beta_async_tool(name="sky.weather")\nasync ${BODY}`, "weather"],
    [`@beta_tool(name="sky.weather")\n${BODY}`, "weather.to_dict()"],
    [BODY, 'beta_tool(weather, name="sky.weather")'],
  ])("an illegal name is an error in a request: %#", (definition, tool) => {
    const text = IMPORTS + definition + run(tool);
    expect(alarms("py", text)).toEqual([`error ${BAD_NAME}`]);
    expect(fixed("py", text)).toContain('name="sky_weather"');
  });

  test("and a warning without one", () => {
    expect(alarms("py", `${IMPORTS}@beta_tool(name="sky.weather")\n${BODY}`)).toEqual([`warning ${BAD_NAME}`]);
  });

  test("a tool that the program renames is left alone", () => {
    expect(
      alarms("py", `${IMPORTS}@beta_tool(name="sky.weather")\n${BODY}weather.name = "weather"\n${run("weather")}`),
    ).toEqual([]);
  });

  test("`strict` repairs nothing, and a fix can remove it", () => {
    const text = `${IMPORTS}@beta_tool(strict=True)\ndef roll(sides: int = Field(ge=2)):\n    """Rolls."""\n${run("roll")}`;
    expect(alarms("py", text)).toEqual(["error strict-unsupported-keyword: ge"]);
    expect(fixed("py", text, { title: "Remove `strict`" })).toContain("@beta_tool()");
  });

  test("a name, an example and a recursive model in one runner", () => {
    const text = `${IMPORTS}
@beta_tool(name="jira.create ticket")
def create_ticket(title: str, priority: int) -> str:
    return "x"

@beta_tool(input_examples=[{"town": 3}])
${BODY}
class Node(BaseModel):
    children: list["Node"]

${run('create_ticket, weather, {"name": "tree", "strict": True, "input_schema": Node.model_json_schema()}')}`;
    expect(rulesOf(text)).toEqual(
      expect.arrayContaining(["error invalid-tool-name", "error invalid-example", "error recursive-schema"]),
    );
  });
});

describe("LangChain", () => {
  const IMPORTS = `from langchain_anthropic import ChatAnthropic
from langchain_core.tools import BaseTool, StructuredTool, Tool, tool
from langgraph.prebuilt import ToolNode
from pydantic import BaseModel, Field
`;
  const bind = (tools, more = "") => `ChatAnthropic(model="claude-sonnet-4-6").bind_tools(${tools}${more})\n`;

  test.each([
    [`@tool("sky.weather")\n${BODY}`, "weather"],
    [BODY, 'StructuredTool.from_function(weather, name="sky.weather")'],
    [BODY, 'Tool(name="sky.weather", func=weather, description="Gives the weather.")'],
    [BODY, 'Tool.from_function(weather, "sky.weather", "Gives the weather.")'],
    [
      'class Weather(BaseTool):\n    name: str = "sky.weather"\n    description: str = "Gives it."\n    def _run(self, city: str): pass\n',
      "Weather()",
    ],
    ['class Weather(BaseModel, title="sky.weather"):\n    city: str\n', "Weather"],
  ])("an illegal name: %#", (definition, tool) => {
    const text = `${IMPORTS}${definition}tools = [${tool}]\nnode = ToolNode(tools)\n${bind("tools")}`;
    expect(alarms("py", text)).toEqual([`error ${BAD_NAME}`]);
    expect(fixed("py", text)).toContain('"sky_weather"');
  });

  test("an alias reaches Claude from a bound model, and not from `args_schema`", () => {
    const model = 'class Query(BaseModel):\n    where: str = Field(alias="$filter")\n';
    expect(rulesOf(IMPORTS + model + bind("[Query]"))).toEqual(["error invalid-property-key"]);
    expect(rulesOf(`${IMPORTS + model}@tool(args_schema=Query)\n${BODY}${bind("[weather]")}`)).toEqual([]);
  });

  test("`strict` closes the objects and keeps the bounds", () => {
    const roll = (sides) =>
      `${IMPORTS}@tool\ndef roll(${sides}):\n    """Rolls."""\n${bind("[roll]", ", strict=True")}`;
    expect(alarms("py", roll("sides: int"))).toEqual([]);
    expect(alarms("py", roll("sides: int = Field(ge=2)"))).toEqual(["error strict-unsupported-keyword: ge"]);
  });

  test("a tool that nothing sends is checked only where Claude is in use", () => {
    const text = `from langchain.tools import tool\n@tool("sky.weather")\n${BODY}`;
    expect(alarms("py", text)).toEqual([]);
    expect(alarms("py", text, { models: ["claude-sonnet-4-6"] })).toEqual([`warning ${BAD_NAME}`]);
  });

  test("another library's `tool` is none of LangChain's", () => {
    expect(
      alarms("py", `from crew import tool\n@tool("sky.weather")\n${BODY}`, { models: ["claude-sonnet-4-6"] }),
    ).toEqual([]);
  });
});

describe("Pydantic AI", () => {
  const IMPORTS = `from pydantic import Field
from pydantic_ai import Agent, FunctionToolset, RunContext, Tool
from pydantic_ai.models.anthropic import AnthropicModel
`;
  const MODEL = '"anthropic:claude-sonnet-4-6"';

  test.each([
    `agent = Agent(${MODEL})\n@agent.tool_plain(name="sky.weather")\n${BODY}`,
    `agent = Agent[int, str](model=${MODEL})\n@agent.tool_plain(name="sky.weather")\n${BODY}`,
    `${BODY}Agent(AnthropicModel("claude-sonnet-4-6"), tools=[Tool(weather, name="sky.weather")])`,
    `sky = FunctionToolset()\n@sky.tool(name="sky.weather")\n${BODY}Agent(${MODEL}, toolsets=[sky])`,
  ])("an illegal name: %#", (text) => {
    expect(alarms("py", IMPORTS + text)).toEqual([`error ${BAD_NAME}`]);
  });

  test("a retired model is found inside its string", () => {
    const text = `${IMPORTS}Agent("anthropic:claude-3-opus-20240229")`;
    expect(rulesOf(text)).toEqual(["error retired-model"]);
    expect(fixed("py", text)).toMatch(/Agent\("anthropic:claude-opus-/);
  });

  test("the context is no parameter", () => {
    const [tool] = toolsOf(
      `${IMPORTS}agent = Agent(${MODEL})\n@agent.tool\ndef roll(ctx: RunContext[int], sides: int): pass`,
    );
    const properties = tool.object.fields.get("input_schema").value.fields.get("properties").value;
    expect([...properties.fields.keys()]).toEqual(["sides"]);
  });

  test.each([
    `agent = Agent("openai:gpt-5")\n@agent.tool_plain(name="sky.weather")\n${BODY}`,
    `agent = Agent(${MODEL})\n@agent.tool_plain(name="sky.weather", prepare=rename)\n${BODY}`,
    `agent = Agent(${MODEL})\n@agent.tool_plain(strict=True)\ndef roll(sides: int = Field(ge=2)): pass`,
  ])("what Claude is not sent is left alone: %#", (text) => {
    expect(alarms("py", IMPORTS + text)).toEqual([]);
  });

  test("a tool of an agent from another module", () => {
    const files = { "agents.py": `${IMPORTS}agent = Agent(${MODEL})\n` };
    const text = `from agents import agent\n@agent.tool_plain(name="sky.weather")\n${BODY}`;
    expect(alarms("py", text, { files })).toEqual([`warning ${BAD_NAME}`]);
  });
});

test("the Agent SDK's tools form one server", () => {
  const text = `from claude_agent_sdk import create_sdk_mcp_server, tool
@tool("weather", "Gives the weather.", {"$city": str})
async def weather(args): pass
@tool("time", "Gives the time.", {"type": "object", "properties": {}})
async def time(args): pass
create_sdk_mcp_server("sky", tools=[weather, time])
`;
  expect(namesOf(text)).toEqual(["weather", "time"]);
  expect(alarms("py", text)).toEqual(['warning invalid-property-key: "$city"']);
});
