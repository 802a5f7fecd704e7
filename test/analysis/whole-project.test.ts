import { expect, test } from "vitest";
import { textAt } from "../../server/src/values/source";
import { alarms } from "../support/check";
import { projectOf } from "../support/project";

const RETIRED = "claude-3-opus-20240229";
const TOOL = '{"name": "a.b", "description": "Does it.", "input_schema": {"type": "object"}}';

const found = (files, name) =>
  projectOf(Object.fromEntries(Object.entries(files).map(([path, text]) => [`/app/${path}`, text])))
    .analyze(`/app/${name}`)
    .findings.filter(({ severity }) => severity === "error" || severity === "warning")
    .map(({ severity, rule, at }) => `${severity} ${rule}: ${textAt(at)}`);

test("a client may be set in another method", () => {
  const text = `import anthropic
class Helper:
    def __init__(self):
        self.api = None
    def connect(self):
        self.api = anthropic.Anthropic()
    async def ask(self, history):
        return self.api.messages.create(model="${RETIRED}", max_tokens=100, messages=history)`;
  expect(alarms("py", text)).toEqual([`error retired-model: "${RETIRED}"`]);
});

test("a comment on the headers hides no missing beta", () => {
  const text = `import anthropic
# We never set ANTHROPIC_CUSTOM_HEADERS.
anthropic.Anthropic().beta.messages.create(model="claude-sonnet-4-6", max_tokens=9, messages=[],
    tools=[{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}])`;
  expect(alarms("py", text)).toEqual(['error missing-beta: "advisor_20260301"']);
});

test("the SDK's thread helper sends a request", () => {
  const text = `import Anthropic from "@anthropic-ai/sdk";
new Anthropic().beta.messages.thread({ model: "claude-opus-5-6", max_tokens: 9, tools: [${TOOL}] });`;
  expect(alarms("ts", text)).toEqual(['error invalid-tool-name: "a.b"']);
});

test("each row of a table of models is judged", () => {
  const text = `import anthropic
IDS = {"big": "claude-opus-4-5-20250514", "mid": "${RETIRED}", "new": "claude-opus-5"}
def ask(choice, history):
    return anthropic.Anthropic().messages.create(model=IDS.get(choice, choice), max_tokens=100, messages=history)`;
  expect(alarms("py", text)).toEqual([
    'warning unknown-model: "claude-opus-4-5-20250514"',
    `warning retired-model: "${RETIRED}"`,
  ]);
});

const python = (load) => `import anthropic, json, pathlib, yaml
${load}
anthropic.Anthropic().messages.create(model=data["model"], max_tokens=9, messages=[], tools=data["tools"])`;
const script = (load) => `import Anthropic from "@anthropic-ai/sdk"; import fs from "node:fs"; import YAML from "yaml";
${load}
new Anthropic().messages.create({ model: data.model, max_tokens: 9, messages: [], tools: data.tools });`;
const DATA = {
  "agent.json": `{"model": "${RETIRED}", "tools": [${TOOL}]}`,
  "agent.yaml": `model: "${RETIRED}"\ntools:\n  - name: "a.b"\n    description: Does it.\n    input_schema:\n      type: object\n`,
};

test.each([
  ["main.py", "agent.json", python('with open("agent.json") as file:\n    data = json.load(file)')],
  ["main.py", "agent.json", python('data = json.loads((pathlib.Path(__file__).parent / "agent.json").read_text())')],
  ["main.py", "agent.yaml", python('data = yaml.safe_load(open("agent.yaml"))')],
  ["main.ts", "agent.json", script('import data from "./agent.json";')],
  ["main.ts", "agent.json", script('const data = JSON.parse(fs.readFileSync("agent.json", "utf8"));')],
  ["main.ts", "agent.yaml", script('const data = YAML.parse(fs.readFileSync("agent.yaml", "utf8"));')],
])("a mistake in data that %s loads shows in %s: %#", (code, data, text) => {
  expect(found({ [code]: text, [data]: DATA[data] }, data)).toEqual([
    `error retired-model: "${RETIRED}"`,
    'error invalid-tool-name: "a.b"',
  ]);
});

test("a row that is also the default is one mistake", () => {
  const text = `import Anthropic from "@anthropic-ai/sdk";
const IDS = { old: "${RETIRED}", new: "claude-opus-5" };
export const ask = (options) => new Anthropic().messages.create({ model: IDS[options.model || "old"] });`;
  expect(alarms("ts", text)).toEqual([`warning retired-model: "${RETIRED}"`]);
});

test("Claude is judged where it is one of several vendors' models", () => {
  const text = `import { generateText } from "ai"; import { anthropic } from "@ai-sdk/anthropic"; import { openai } from "@ai-sdk/openai";
export const ask = (vendor) => generateText({ model: vendor === "a" ? anthropic("${RETIRED}") : openai("gpt-4o") });`;
  expect(alarms("ts", text)).toEqual([`error retired-model: "${RETIRED}"`]);
});

test("another vendor's form may be meant for the other branch of a helper that tests the model", () => {
  const text = (test) => `import anthropic
def send(client, model, choice):
    if ${test}:
        return client.messages.create(model=model, max_tokens=9, messages=[], tool_choice=choice)
    return client.responses.create(model=model, tool_choice=choice)
def ask(client, model):
    return send(client, model, "auto")`;
  expect(alarms("py", text('"claude" in model'))).toEqual([]);
  expect(alarms("py", text("True"))).toEqual(['error invalid-tool-choice: "auto"']);
});

test("a library is known beside a file of its name, and a name that only starts like one is the project's own", () => {
  const main =
    "import anthropic\nfrom pydantic_models import MODEL\nanthropic.Anthropic().messages.create(model=MODEL)";
  const files = { "main.py": main, "pydantic_models.py": `MODEL = "${RETIRED}"`, "anthropic.py": "" };
  expect(found(files, "pydantic_models.py")).toEqual([`error retired-model: "${RETIRED}"`]);
});

test("a client may come from a class that is not modelled", () => {
  const text = `import anthropic
class Config:
    def __new__(cls):
        return shared(cls)
Config().client().messages.create(model="${RETIRED}", max_tokens=9, messages=[])`;
  expect(alarms("py", text)).toEqual([`error retired-model: "${RETIRED}"`]);
});
