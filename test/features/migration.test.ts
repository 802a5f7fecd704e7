import { describe, expect, test } from "vitest";
import { builtinCatalog as catalog } from "../../server/src/catalog";
import { compatibilityOf } from "../../server/src/features/compatibility";
import { planMigration } from "../../server/src/features/migration";
import { isChecked } from "../../server/src/syntax/languages";
import { projectOf } from "../support/project";

const SDK = 'import Anthropic from "@anthropic-ai/sdk";\nconst client = new Anthropic();\n';
const PYTHON = "import anthropic, boto3, json\nclient = anthropic.Anthropic()\n";
const OLD_EDITOR = '{ "type": "text_editor_20250124", "name": "str_replace_editor" }';
const NEW_EDITOR = '{ "type": "text_editor_20250728", "name": "str_replace_based_edit_tool" }';
const OLD = '"claude-3-7-sonnet-20250219"';
const NEW = '"claude-opus-5-6"';

const specOf = (id) => catalog.matchModel(id).spec;

/** Gives each file's text afterwards, and the notes as `file:line message`. */
function migrate(files, { to = "claude-opus-5-6", from = [] } = {}) {
  const byPath = Object.fromEntries(Object.entries(files).map(([name, text]) => [`/app/${name}`, text]));
  const paths = Object.keys(byPath);
  const options = {
    target: specOf(to),
    from: from.map(specOf),
    settingsFiles: paths.filter((path) => !isChecked(path)),
  };
  const { project, todos, cautions, unseen } = planMigration(projectOf(byPath), paths.filter(isChecked), options);
  const line = ({ at, message }) =>
    `${at.file.path.slice("/app/".length)}:${at.file.text.slice(0, at.start).split("\n").length} ${message}`;
  return {
    after: Object.fromEntries(Object.keys(files).map((name) => [name, project.document(`/app/${name}`)?.text])),
    todos: todos.map(line),
    cautions: cautions.map(line),
    unseen: unseen.map(line),
  };
}

describe("what changes", () => {
  test("an id in one file, and the tool in another that must follow", () => {
    const files = (model, tool) => ({
      "model.ts": `export const MODEL = ${model};\n`,
      "tools.ts": `export const EDITOR = ${tool};\n`,
      "ask.ts": `${SDK}import { MODEL } from "./model";\nimport { EDITOR } from "./tools";\nclient.messages.create({ model: MODEL, tools: [EDITOR] });\n`,
    });
    expect(migrate(files(OLD, OLD_EDITOR)).after).toEqual(files(NEW, NEW_EDITOR));
  });

  test("a tool that the target takes stays, though a newer one exists", () => {
    const call = (model) =>
      `${PYTHON}client.messages.create(model=${model}, tools=[{"type": "web_search_20250305", "name": "web_search"}])\n`;
    expect(migrate({ "a.py": call(OLD) }, { to: "claude-sonnet-5" })).toMatchObject({
      after: { "a.py": call('"claude-sonnet-5"') },
      todos: [],
      unseen: [],
    });
  });

  test("a header goes with its tool's version", () => {
    const call = (model, date, beta) =>
      `${SDK}client.beta.messages.create({ model: ${model}, betas: ["computer-use-${beta}"], tools: [{ type: "computer_${date}", name: "computer", display_width_px: 8, display_height_px: 6 }] });\n`;
    const { after } = migrate({ "a.ts": call(OLD, "20250124", "2025-01-24") }, { to: "claude-sonnet-4-6" });
    expect(after["a.ts"]).toBe(call('"claude-sonnet-4-6"', "20251124", "2025-11-24"));
  });

  test("a cloud keeps its spelling and its region", () => {
    const call = (id) => `${PYTHON}anthropic.AnthropicBedrock().messages.create(model="${id}")\n`;
    const { after } = migrate({ "a.py": call("eu.anthropic.claude-sonnet-4-6") }, { to: "claude-haiku-4-5" });
    expect(after["a.py"]).toBe(call("eu.anthropic.claude-haiku-4-5-20251001-v1:0"));
  });

  test("only the models that are named", () => {
    const calls = (first) =>
      `${SDK}client.messages.create({ model: ${first} });\nclient.messages.create({ model: "claude-haiku-4-5" });\n`;
    expect(migrate({ "a.ts": calls(OLD) }, { from: ["claude-3-7-sonnet-latest"] }).after["a.ts"]).toBe(calls(NEW));
  });
});

describe("what never changes", () => {
  test.each([
    [
      "a table of ids",
      `const MODELS = { fast: "claude-haiku-4-5", deep: ${OLD} };\nexport const ask = (kind) => client.messages.create({ model: MODELS[kind] });`,
      /table/,
    ],
    [
      "another vendor's call",
      `import OpenAI from "openai";\nconst MODEL = ${OLD};\nclient.messages.create({ model: MODEL });\nnew OpenAI().chat.completions.create({ model: MODEL });`,
      /another vendor/,
    ],
    [
      "a list of several vendors' ids",
      'for (const modelId of ["amazon.titan-tg1-large", "anthropic.claude-3-sonnet-20240229-v1:0"]) runtime.converse({ modelId });',
      /^[^\n]*table of models[^\n]*pick it\.$/,
    ],
    ["a call through a gateway", `new Anthropic({ baseURL }).messages.create({ model: ${OLD} });`, /gateway/],
    ["an id that no request sends", `export const LABEL = ${OLD};`, /no direct request/],
  ])("%s, and a note says why", (_, code, reason) => {
    const { after, todos, unseen } = migrate({ "a.ts": SDK + code });
    expect(after["a.ts"]).toBe(SDK + code);
    expect([...todos, ...unseen].join("\n")).toMatch(reason);
  });

  test("an advisor's model", () => {
    const call = (model) =>
      `${SDK}client.beta.messages.create({ model: ${model}, betas: ["advisor-tool-2026-03-01"], tools: [{ type: "advisor_20260301", name: "advisor", model: "claude-opus-5" }] });\n`;
    const { after } = migrate({ "a.ts": call('"claude-haiku-4-5"') }, { to: "claude-sonnet-4-6" });
    expect(after["a.ts"]).toBe(call('"claude-sonnet-4-6"'));
  });

  test("a name that only starts like an id gets no note", () => {
    expect(migrate({ "a.json": '["claude-sonnet-5-comes-to-the-cloud"]' }).unseen).toEqual([]);
  });
});

describe("what is left to a person", () => {
  test("a handler of the old name, a forced choice, sampling and manual thinking, the gravest first", () => {
    const { todos } = migrate({
      "a.py": `${PYTHON}reply = client.messages.create(
    model=${OLD},
    temperature=0.2,
    thinking={"type": "enabled", "budget_tokens": 2000},
    tools=[${OLD_EDITOR}],
)
client.messages.create(model=${OLD}, tools=[${NEW_EDITOR}], tool_choice={"type": "any"})
if reply.content[0].name == "str_replace_editor":
    edit()
`,
    });
    expect(todos).toEqual([
      expect.stringMatching(/^a\.py:8 .*`tool_choice`/),
      expect.stringMatching(/^a\.py:6 .*handler/),
      expect.stringMatching(/^a\.py:9 .*now named `str_replace_based_edit_tool`/),
      expect.stringMatching(/^a\.py:5 .*`temperature`/),
      expect.stringMatching(/^a\.py:5 .*adaptive/),
    ]);
  });

  test("the action loop for a toolset", () => {
    const { after, todos } = migrate({
      "a.ts": `${SDK}client.beta.messages.create({ model: "claude-sonnet-4-6", betas: ["computer-use-2025-11-24"], tools: [{ type: "computer_20251124", name: "computer", display_width_px: 8, display_height_px: 6, enable_zoom: true }] });`,
    });
    expect(after["a.ts"]).toContain(`({ model: ${NEW}, tools: [{ type: "computer_toolset_20260801" }] })`);
    expect(todos).toEqual([expect.stringContaining("toolset_name")]);
  });

  test("a cloud spelling that the catalog lacks", () => {
    const text = `${PYTHON}anthropic.AnthropicBedrockMantle().messages.create(model="anthropic.claude-opus-4-8")\n`;
    expect(migrate({ "a.py": text })).toMatchObject({
      after: { "a.py": text },
      todos: [expect.stringContaining("has no id of Claude Opus 5.6 for Bedrock Mantle")],
    });
  });

  test("a model that the source does not show", () => {
    const { unseen } = migrate({ "a.ts": `${SDK}client.messages.create({ model: pick() });` });
    expect(unseen).toEqual([expect.stringMatching(/^a\.ts:3 .*does not show this request's model/)]);
  });
});

const SONNET = { to: "claude-sonnet-5-6" };
const create = (args) => `${PYTHON}reply = client.beta.messages.create(max_tokens=4096, ${args})\n`;

describe("parameters", () => {
  test.each([
    ['model="claude-sonnet-4-6", thinking={"type": "disabled"}', ""],
    ['model="claude-sonnet-5-5", thinking={"type": "between_tools"}', ""],
    ['model="claude-sonnet-4-6", temperature=0, top_k=3', ""],
    [
      'model="claude-sonnet-4-6", thinking={"type": "enabled", "budget_tokens": 2000}',
      ', thinking={"type": "adaptive"}',
    ],
  ])("%s is mended, and the effect is told", (before, after) => {
    const result = migrate({ "a.py": create(before) }, SONNET);
    expect(result.after["a.py"]).toBe(create(`model="claude-sonnet-5-6"${after}`));
    expect(result.todos).toHaveLength(1);
    expect(migrate(result.after, SONNET).todos).toEqual([]);
  });

  test.each([
    [
      'betas=["advisor-tool-2026-03-01"], tools=[{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-4-8"}]',
      /as its advisor/,
    ],
    [
      'messages=[{"role": "user", "content": "Classify"}, {"role": "assistant", "content": "{"}]',
      /last message from the assistant/,
    ],
    ['speed="fast"', /fast mode/],
    ["temperature=pick()", /only the default `temperature`/],
  ])("%s is a to-do", (args, reason) => {
    const { after, todos } = migrate({ "a.py": create(`model="claude-haiku-4-5", ${args}`) }, SONNET);
    expect(after["a.py"]).toContain(args);
    expect(todos).toEqual([expect.stringMatching(reason)]);
  });

  test("one that another model may still get stays", () => {
    const { after, todos } = migrate({
      "a.py": `import os\n${create('model=os.getenv("MODEL", "claude-sonnet-4-6"), temperature=0')}`,
    });
    expect(after["a.py"]).toContain(`${NEW}), temperature=0`);
    expect(todos).toEqual([expect.stringContaining("`temperature`")]);
  });

  test("one that a request to another model shares stays", () => {
    const calls = ["opus-4-6", "haiku-4-5"].map((id) => `client.messages.create(model="claude-${id}", **COOL)\n`);
    const { after, todos } = migrate(
      { "a.py": `${PYTHON}COOL = {"temperature": 0}\n${calls.join("")}` },
      { from: ["claude-opus-4-6"] },
    );
    expect(after["a.py"]).toContain('COOL = {"temperature": 0}');
    expect(todos).toEqual([expect.stringMatching(/^a\.py:3 .*will refuse/)]);
  });

  test("the lens and the migration agree on a request whose model is out of sight", () => {
    const code = create("model=pick(), temperature=0.2");
    const analysis = projectOf({ "/app/a.py": code }).analyze("/app/a.py");
    for (const { model, status } of compatibilityOf(analysis, analysis.requests).models)
      expect(migrate({ "a.py": code }, { to: model.id }).todos.length > 0, model.id).toBe(status === "refuses");
  });

  test("Converse's are judged under its own names", () => {
    const code = `${PYTHON}boto3.client("bedrock-runtime").converse(modelId="global.anthropic.claude-sonnet-4-6", inferenceConfig={"topP": 0.5})`;
    expect(migrate({ "a.py": code }).todos).toEqual([expect.stringContaining("`top_p`")]);
  });
});

describe("frameworks", () => {
  const route = (options) =>
    `import { anthropic } from "@ai-sdk/anthropic";\nimport { streamText } from "ai";\nexport const run = () => streamText({ model: anthropic("claude-sonnet-4-5"), prompt: "hi", ${options} });\n`;
  const using = (release) => ({ "package.json": JSON.stringify({ dependencies: { "@ai-sdk/anthropic": release } }) });

  test.each([
    ["temperature: 0", "claude-sonnet-5-6", "4.0.119", 0],
    ["temperature: 0", "claude-sonnet-5-6", "1.1.15", 1],
    ['toolChoice: "required"', "claude-sonnet-5-5", "4.0.119", 0],
    ['toolChoice: "required"', "claude-sonnet-5-6", "4.0.119", 1],
    [
      'providerOptions: { anthropic: { thinking: { type: "enabled", budgetTokens: 2000 } } }',
      "claude-opus-5-5",
      "3.0.100",
      1,
    ],
  ])("%s on %s with release %s of the AI SDK has %i to-dos", (options, to, release, count) => {
    expect(migrate({ "a.ts": route(options), ...using(release) }, { to }).todos).toHaveLength(count);
  });

  test("LangChain's options are read where the model is made", () => {
    const code =
      'from langchain_anthropic import ChatAnthropic\nllm = ChatAnthropic(model="claude-sonnet-4-6", temperature=0)\nllm.invoke("hi")\n';
    expect(migrate({ "a.py": code }).todos).toEqual([expect.stringMatching(/^a\.py:2 .*`temperature`.*LangChain/)]);
  });
});

describe("ids that no request is seen to send", () => {
  const tableOf = (rows) =>
    `import anthropic\nfrom enum import StrEnum\nclass P(StrEnum):\n    API = "api"\n    BEDROCK = "bedrock"\nDEFAULTS = {${rows}}\n`;
  const OLD_ROWS = 'P.API: "claude-sonnet-4-20250514", P.BEDROCK: "eu.anthropic.claude-sonnet-4-20250514-v1:0"';

  test("a table that lacks the target is listed once", () => {
    expect(migrate({ "a.py": tableOf(OLD_ROWS) }).todos).toEqual([
      expect.stringMatching(
        /^a\.py:6 .*lacks Claude Opus 5\.6.*`claude-sonnet-4-20250514` and `eu\.anthropic\.claude-sonnet-4/,
      ),
    ]);
  });

  test("one that has the target, or none of the models to move, is not", () => {
    expect(migrate({ "a.py": tableOf(`${OLD_ROWS}, "new": ${NEW}`) }).todos).toEqual([]);
    expect(migrate({ "a.py": tableOf(OLD_ROWS) }, { from: ["claude-haiku-4-5"] }).todos).toEqual([]);
  });

  test("an allow-list in a file that has no other sign of a request", () => {
    const { todos } = migrate({ "allowed.ts": `export const ALLOWED = new Set([${OLD}, "gpt-5"]);` });
    expect(todos).toEqual([expect.stringMatching(/^allowed\.ts:1 .*lacks/)]);
  });

  test("settings are listed, in their own spelling, and no other part of their line is shown", () => {
    const { todos } = migrate({
      ".env": "# MODEL=claude-haiku-4-5\nKEY=secret MODEL=us.anthropic.claude-sonnet-4-6\n",
      "config.json": '{ "llm": { "name": "claude-haiku-4-5" } }',
      "deploy.yaml": `model: ${NEW}\nlight: claude-haiku-4-5 # cheap\n`,
    });
    expect(todos).toEqual([
      ".env:2 `us.anthropic.claude-sonnet-4-6` is set outside the code. If a request sends it, change it to `us.anthropic.claude-opus-5-6`.",
      expect.stringMatching(/^config\.json:1 `claude-haiku-4-5`/),
      expect.stringMatching(/^deploy\.yaml:2 `claude-haiku-4-5`/),
    ]);
  });
});

describe("what is worth checking", () => {
  test("tiers that become one", () => {
    const files = { "a.py": create('model="claude-haiku-4-5"'), "b.py": create('model="claude-opus-4-8"') };
    expect(migrate(files).cautions.filter((line) => line.includes("tier"))).toEqual([
      expect.stringMatching(/^a\.py:3 .*Haiku 4\.5 to Claude Opus 5\.6.*different tiers/),
    ]);
  });

  test("a tool that no source lists for the target", () => {
    const { cautions, todos } = migrate({
      "a.py": create('model="claude-opus-5", tools=[{"type": "memory_20250818", "name": "memory"}]'),
    });
    expect(cautions).toContainEqual(expect.stringMatching(/No source says .*`memory_20250818`/));
    expect(todos).toEqual([]);
  });

  test("a small limit, once the model thinks by default", () => {
    const limited = (model) => migrate({ "a.py": create(`model="${model}"`).replace("4096", "50") }).cautions.join();
    expect(limited("claude-opus-4-8")).toContain("no room for the answer");
    expect(limited("claude-opus-5")).not.toContain("no room");
  });
});

test("Bedrock's id for Sonnet 5.5", () => {
  const call = (id) => `${PYTHON}anthropic.AnthropicBedrock().messages.create(model="anthropic.${id}")\n`;
  const { after } = migrate({ "a.py": call("claude-3-haiku-20240307-v1:0") }, { to: "claude-sonnet-5-5" });
  expect(after["a.py"]).toBe(call("claude-sonnet-5-5"));
});

test("code that reads a field which the move removes is listed", () => {
  const { todos } = migrate({
    "a.py": `${PYTHON}SCREEN = {"type": "computer_20251124", "name": "computer", "display_width_px": 8, "display_height_px": 6}
client.beta.messages.create(model="claude-sonnet-4-6", betas=["computer-use-2025-11-24"], tools=[SCREEN])
def scale(x):
    return x / SCREEN["display_width_px"]
`,
  });
  expect(todos).toContainEqual(expect.stringMatching(/^a\.py:6 /));
});

test("a request that may go to a gateway keeps its id, and what the target would refuse is listed", () => {
  const code = `${SDK}new Anthropic({ baseURL: process.env.URL }).messages.create({ model: "claude-haiku-4-5", tool_choice: { type: "any" }, tools: [${NEW_EDITOR}] });`;
  expect(migrate({ "a.ts": code })).toMatchObject({
    after: { "a.ts": code },
    todos: [expect.stringContaining("`tool_choice`"), expect.stringContaining("gateway")],
  });
});

test("an AI SDK tool that needs a later release names it, and no handler is said to change", () => {
  const { todos } = migrate(
    {
      "package.json": '{ "dependencies": { "@ai-sdk/anthropic": "1.1.15", "ai": "4.1.54" } }',
      "route.ts": `import { anthropic } from "@ai-sdk/anthropic";
import { streamText } from "ai";
const computer = anthropic.tools.computer_20250124({ displayWidthPx: 8, displayHeightPx: 6, execute: async ({ action }) => action });
export const run = () => streamText({ model: anthropic("claude-sonnet-4-5"), prompt: "hi", tools: { computer } });
export const isShot = (part) => part.toolName === "computer";
`,
    },
    SONNET,
  );
  expect(todos).toEqual([expect.stringContaining("4.0.60")]);
});

test("reading the first block as text is listed once the model thinks by default", () => {
  const asking = create('model="claude-sonnet-4-6", messages=[{"role": "user", "content": "Hi"}]');
  const files = { "a.py": `${asking}print(reply.content[0].text)\n` };
  expect(migrate(files, SONNET).todos).toEqual([expect.stringMatching(/^a\.py:4 .*thinks first/)]);
  expect(migrate(files, { to: "claude-opus-4-8" }).todos).toEqual([]);
});
