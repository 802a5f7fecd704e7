import { describe, expect, test } from "vitest";
import { lensesOf } from "../../server/src/features/lenses";
import { sightingsOf, sightOf, unseenTools } from "../../server/src/requests/sight";
import { alarms, analyse } from "../support/check";

const tool = (name, schema = '{"type": "object"}') =>
  `{"name": "${name}", "description": "Does it.", "input_schema": ${schema}}`;
const python = (tools, model = '"claude-opus-5"') => `import anthropic, os, plugins
def ask(chosen):
    anthropic.Anthropic().messages.create(model=${model}, max_tokens=9, messages=[], tools=${tools})
`;
const sight = (text) => sightOf(sightingsOf(analyse("py", text).analysis.requests));

test.each([
  [`[${tool("a")}]`, undefined],
  [`[${tool("a")}, ${tool("b", "plugins.schema()")}, plugins.tool]`, "read 1 of 3 tools"],
  [`[${tool("a")}, *plugins.all()]`, "read 1 tool; more are added at run time"],
  ["plugins.all()", "the tools are added at run time"],
])("of the tools %s it says: %s", (tools, said) => {
  expect(unseenTools(sight(python(tools)))).toBe(said);
  const { title } = lensesOf(analyse("py", python(tools)).analysis).at(-1);
  expect(title).toMatch(said ?? /loaded$/);
});

test.each([
  ['os.environ["MODEL"]', "it comes from the environment"],
  ["plugins.model()", "it comes from a call that is not followed"],
  ["chosen", "it is set by a caller or at run time"],
  ['"claude-opus-9"', "it is not in the catalog"],
  ['"anthropic/claude-opus-5"', "it goes through a wrapper or gateway"],
])("the model %s is unknown because %s", (model, why) => {
  expect(sight(python(`[${tool("a")}]`, model))).toMatchObject({ modelsUnknown: 1, whyModelsUnknown: [why] });
});

describe("a tool in the shape of the wire that no request sends", () => {
  const files = { "llm.py": "import anthropic" };
  const warned = ['warning invalid-tool-name: "a.b"'];

  test.each([
    `x = ${tool("a.b")}`,
    `x = [${tool("ok")}, ${tool("a.b")}]`,
    `import llm\nllm.ask(tools=[${tool("a.b")}])`,
  ])("is a warning in a project that calls Claude: %s", (text) => {
    expect(alarms("py", text, { files })).toEqual(warned);
    expect(alarms("py", text)).toEqual([]);
  });

  test("is left alone where an adapter gives it another name", () => {
    const adapted = '[{"name": plugins.clean(t["name"]), "input_schema": t["input_schema"]} for t in ALL]';
    expect(alarms("py", `ALL = [${tool("a.b")}]\n${python(adapted)}`)).toEqual([]);
  });
});

test.each([
  'NAME = [{"type": "web_search_20250305", "name": "Web Search"}]',
  'NAME = [{"type": "bash_20250124"}, {"type": "text_editor_20250728", "name": "editor"}]',
  'class Bash:\n    NAME = "bash_20240101"',
])("the findings on %j do not depend on a name", (text) => {
  const [first, ...others] = ["tools", "api_type", "rows"].map((name) => alarms("py", text.replace("NAME", name)));
  expect(others).toEqual([first, first]);
});

test("Vertex has a host for each multi-region", () => {
  const command = (host) =>
    `curl https://${host}/v1/projects/p/locations/us/publishers/anthropic/models/claude-opus-5-6:rawPredict -d '{"anthropic_version":"vertex-2023-10-16","max_tokens":9,"messages":[],"tools":[{"type":"web_fetch_20250910","name":"web_fetch"}]}'`;
  expect(alarms("sh", command("aiplatform.us.rep.googleapis.com"))).toEqual(
    alarms("sh", command("aiplatform.googleapis.com")),
  );
  expect(alarms("sh", command("aiplatform.us.rep.googleapis.com"))).toHaveLength(1);
});

test("a request that goes to a gateway on one path is judged on the other", () => {
  const text = (direct, relayed) => `import os, requests
KEY = os.environ.get("ROUTER_KEY")
URL = "https://router.example/v1/messages" if KEY else "https://api.anthropic.com/v1/messages"
requests.post(URL, json={"model": "${relayed}" if KEY else "${direct}", "max_tokens": 9, "messages": []})`;
  const retired = "claude-3-opus-20240229";
  expect(alarms("py", text(retired, "claude-opus-5"))).toEqual([`error retired-model: "${retired}"`]);
  expect(alarms("py", text("claude-opus-5", retired))).toEqual([]);
});
