import { expect, test } from "vitest";
import { verdictOn } from "../../server/src/analysis/index/relevant-names";
import { textAt } from "../../server/src/values/source";
import { projectOf } from "../support/project";

const inApp = (files) =>
  projectOf(Object.fromEntries(Object.entries(files).map(([path, text]) => [`/app/${path}`, text])));

const errorsIn = (project, name) =>
  project
    .analyze(`/app/${name}`)
    .findings.filter(({ severity }) => severity === "error")
    .map(({ rule, at }) => `${rule}: ${textAt(at)}`);

const PYTHON_SENDER = `import anthropic
def ask(name):
    tool = {"name": name, "description": "Does it.", "input_schema": {"type": "object"}}
    return anthropic.Anthropic().messages.create(model="claude-sonnet-5", max_tokens=9, messages=[], tools=[tool])
def shout(text):
    return text.upper()
`;
const SCRIPT_ASK = `function ask(name) {
  const tool = { name, description: "Does it.", input_schema: { type: "object" } };
  return new Anthropic().messages.create({ model: "claude-sonnet-5", max_tokens: 9, messages: [], tools: [tool] });
}`;
const SCRIPT_SENDER = `import Anthropic from "@anthropic-ai/sdk";\nexport ${SCRIPT_ASK}`;

/** Nothing in such a function shows that it matters, so it is run only for what it imports. */
const python = (imports, callee = "ask") => `${imports}\ndef use_tool():\n    return ${callee}("a.b")`;
const script = (imports, callee = "ask") => `${imports}\nexport function useTool() { return ${callee}("a.b"); }`;

test.each([
  ["a name", { "main.py": python("from llm import ask"), "llm.py": PYTHON_SENDER }],
  ["a whole module", { "main.py": python("import llm", "llm.ask"), "llm.py": PYTHON_SENDER }],
  ["a package's module", { "main.py": python("from core import llm", "llm.ask"), "core/llm.py": PYTHON_SENDER }],
  [
    "a package that imports it in a `try`",
    {
      "main.py": python("from core import ask"),
      "core/__init__.py": "try:\n    from .llm import ask, shout\nexcept ImportError:\n    raise",
      "core/llm.py": PYTHON_SENDER,
    },
  ],
  [
    "a function beside it",
    { "main.py": python("from llm import run", "run"), "llm.py": `${PYTHON_SENDER}def run(name):\n    ask(name)` },
  ],
  [
    "a table that a loop fills",
    {
      "main.py": python("from llm import STEPS", 'STEPS["ask"]'),
      "llm.py": `${PYTHON_SENDER}STEPS = {}\nfor key in ["ask"]:\n    STEPS[key] = ask`,
    },
  ],
  [
    "a barrel",
    {
      "main.ts": script('import { ask } from "./core";'),
      "core/index.ts": 'export * from "./llm";',
      "core/llm.ts": SCRIPT_SENDER,
    },
  ],
  [
    "another name",
    {
      "main.ts": script('import ask from "./core";'),
      "core/index.ts": 'export { ask as default } from "./llm";',
      "core/llm.ts": SCRIPT_SENDER,
    },
  ],
  [
    "a base class",
    {
      "main.ts": script('import { Agent } from "./agent";', "new Agent().ask"),
      "agent.ts": 'import { Model } from "./llm";\nexport class Agent extends Model {}',
      "llm.ts": `${SCRIPT_SENDER}\nexport class Model { ask(name) { return ask(name); } }`,
    },
  ],
  [
    "CommonJS",
    {
      "main.ts": script('import { ask } from "./llm.cjs";'),
      "llm.cjs": `const Anthropic = require("@anthropic-ai/sdk");\nmodule.exports = { ask: ${SCRIPT_ASK} };`,
    },
  ],
])("a function is run for a sender that it reaches through %s", (_, files) => {
  expect(errorsIn(inApp(files), Object.keys(files)[0])).toEqual(['invalid-tool-name: "a.b"']);
});

test("a module's other names do not matter", () => {
  const project = inApp({ "llm.py": PYTHON_SENDER });
  const matters = (name) => verdictOn(project, "/app/llm.py", name).matters;
  expect(["ask", "shout", "missing"].map(matters)).toEqual([true, false, false]);
});

test("a name comes to matter with an edit of the module behind it", () => {
  const project = inApp({
    "main.py": python("from core import run", "run"),
    "core/__init__.py": "from .llm import run",
    "core/llm.py": `${PYTHON_SENDER}def run(name):\n    print(name)`,
  });
  expect(errorsIn(project, "main.py")).toEqual([]);
  project.open({ path: "/app/core/llm.py", language: "python", text: `${PYTHON_SENDER}def run(name):\n    ask(name)` });
  const errors = errorsIn(project, "main.py");
  project.close("/app/core/llm.py");
  expect(errors).toEqual(['invalid-tool-name: "a.b"']);
});

test.each([1, 20])("a list that one of %i imported modules fills is not taken to be empty", (count) => {
  const plugins = Array.from({ length: count }, (_, index) => `plugin${index}`);
  const filling = 'def fill(betas):\n    betas.append("advisor-tool-2026-03-01")\nfill(BETAS)';
  const files = (last) => ({
    "config.py": "BETAS = []",
    ...Object.fromEntries(plugins.map((name) => [`${name}.py`, "from config import BETAS\nSIZE = len(BETAS)"])),
    [`${plugins.at(-1)}.py`]: last,
    "main.py": `import anthropic\nfrom config import BETAS\n${plugins.map((name) => `import ${name}`).join("\n")}
anthropic.Anthropic().beta.messages.create(model="claude-sonnet-4-6", max_tokens=9, messages=[], betas=BETAS,
    tools=[{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}])`,
  });
  expect(errorsIn(inApp(files(`from config import BETAS\n${filling}`)), "main.py")).toEqual([]);
  if (count === 1)
    expect(errorsIn(inApp(files("NO_BETAS = True")), "main.py")).toEqual(['missing-beta: "advisor_20260301"']);
});
