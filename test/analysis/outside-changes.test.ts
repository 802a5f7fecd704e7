import { expect, test } from "vitest";
import { alarms } from "../support/check";

const ADVISOR = '{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}';
const MISSING = expect.stringMatching(/^error missing-beta/);

const python = `import anthropic
from config import BETAS, OPTIONS
anthropic.Anthropic().beta.messages.create(model="claude-sonnet-4-6", betas=BETAS + OPTIONS["betas"], tools=[${ADVISOR}])`;

test.each([
  ["import config, os\nconfig.BETAS.append(os.environ['B'])", []],
  ["from config import OPTIONS\ndef on(beta):\n    OPTIONS['betas'] = [beta]", []],
  ["import config\ndef on(betas):\n    config.BETAS = betas", []],
  ["from config import OPTIONS\nOPTIONS['debug'] = True", [MISSING]],
  ["import config\nBETAS = []\nBETAS.append('x')", [MISSING]],
])("a file that the request's does not import has %j", (setup, expected) => {
  const files = { "config.py": 'BETAS = []\nOPTIONS = {"betas": []}', "setup.py": setup };
  expect(alarms("py", python, { files })).toEqual(expected);
});

test.each([
  ['import { betas } from "./main"; betas.push(process.env.B);', []],
  ['import { betas } from "./main"; console.log(betas.length);', [MISSING]],
])("an importer of the request's own file has %j", (setup, expected) => {
  const text = `import Anthropic from "@anthropic-ai/sdk";
export const betas = [];
export const ask = () => new Anthropic().beta.messages.create({ model: "claude-sonnet-4-6", betas, tools: [${ADVISOR}] });`;
  expect(alarms("ts", text, { files: { "setup.ts": setup } })).toEqual(expected);
});

const agent = `import anthropic
TOOLS = [{"name": "a.b", "description": "Does it.", "input_schema": {"type": "object"}}]
def betas():
    return []
class Agent:
    def __init__(self):
        self.extra = []
    def ask(self):
        client = anthropic.Anthropic()
        client.messages.create(model="claude-sonnet-4-6", tools=TOOLS)
        client.beta.messages.create(model="claude-sonnet-4-6", betas=betas(), tools=[${ADVISOR}])
        client.beta.messages.create(model="claude-opus-4-6", betas=self.extra, tools=[${ADVISOR}])`;
const NAME = expect.stringMatching(/^error invalid-tool-name/);

test.each([
  ["for tool in TOOLS:\n    print(tool['name'])", [NAME, MISSING, MISSING]],
  ["for tool in TOOLS:\n    tool['name'] = 'a_b'", [MISSING, MISSING]],
  ["for tool in TOOLS:\n    tool['description'] = 'Does more.'", [NAME, MISSING, MISSING]],
  ["def add(tools, tool):\n    tools.append(tool)\nadd(TOOLS, load())", [NAME, MISSING, MISSING]],
  ["def each():\n    yield from TOOLS\nfor tool in each():\n    tool['name'] = 'a_b'", [MISSING, MISSING]],
  [
    "def each():\n    for t in TOOLS:\n        yield t\nfor tool in each():\n    tool['name'] = 'a_b'",
    [MISSING, MISSING],
  ],
  ["def each():\n    yield from TOOLS\nfor tool in each():\n    print(tool['name'])", [NAME, MISSING, MISSING]],
  ["by = {t['name']: t for t in TOOLS}\nfor key, t in by.items():\n    t['name'] = 'a_b'", [MISSING, MISSING]],
  ["for t in [t for t in TOOLS if t]:\n    t['name'] = 'a_b'", [MISSING, MISSING]],
  ["for s in [t['input_schema'] for t in TOOLS]:\n    s['name'] = 'a_b'", [NAME, MISSING, MISSING]],
  ["for index, t in enumerate(TOOLS):\n    t['name'] = 'a_b'", [MISSING, MISSING]],
  ["for t in sorted(TOOLS, key=len):\n    t['name'] = 'a_b'", [MISSING, MISSING]],
  ["register = Agent().extra.append\nregister(load())", [NAME, MISSING]],
  ["count = Agent().extra.count\ncount(load())", [NAME, MISSING, MISSING]],
  ["own = betas()\nown.append('x')", [NAME, MISSING, MISSING]],
  ["Agent().extra.append(load())", [NAME, MISSING]],
  ["class Mine(Agent):\n    extra = load()", [NAME, MISSING]],
  ["class Sibling(Base):\n    extra = load()", [NAME, MISSING, MISSING]],
  ["class Extra:\n    extra = load()\nclass Mine(Extra, Agent):\n    pass", [NAME, MISSING]],
  ["class Mine(Agent):\n    def set_up(self):\n        self.extra = load()", [NAME, MISSING]],
  ["class Other:\n    def __init__(self):\n        self.extra = load()", [NAME, MISSING, MISSING]],
])("only a change of the very value counts, where an importer has %j", (setup, expected) => {
  const files = { "setup.py": `from main import Agent, TOOLS, betas\n${setup}` };
  expect(alarms("py", agent, { files })).toEqual(expected);
});
