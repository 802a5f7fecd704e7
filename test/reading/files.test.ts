import { describe, expect, test } from "vitest";
import { alarms, analyse, findings, json } from "../support/check";
import { ADVISOR, ADVISOR_BETA, ADVISOR_HEADER, BASIC, EDITOR, FILTERING, MISNAMED, twins } from "./support";

const SEARCH = `«${BASIC}¦${FILTERING}»`;
const SEND_TS = "client.messages.create({ model: HAIKU, tools: [SEARCH] });";
const SEND_PY = "client.messages.create(model=HAIKU, tools=[SEARCH])";

describe("imports", () => {
  const exported = `export const SEARCH = ${SEARCH};`;
  twins("error unsupported-model", {
    "a relative file": {
      ts: `import { SEARCH } from "./lib/tools.js"; ${SEND_TS}`,
      py: `from .lib.tools import SEARCH\n${SEND_PY}`,
      files: { "lib/tools.ts": exported, "lib/tools.py": `SEARCH = ${SEARCH}` },
    },
    "a whole module": {
      ts: `import * as all from "@/tools"; const { SEARCH } = all; ${SEND_TS}`,
      py: `import shop.tools\nSEARCH = shop.tools.SEARCH\n${SEND_PY}`,
      files: { "tools.ts": exported, "shop/__init__.py": "", "shop/tools.py": `SEARCH = ${SEARCH}` },
    },
    "passed on under another name": {
      ts: `import { SEARCH } from "./lib"; ${SEND_TS}`,
      py: `from lib import SEARCH\n${SEND_PY}`,
      files: {
        "lib/index.ts": 'export { default as SEARCH } from "./tools";',
        "lib/tools.ts": `export default ${SEARCH};`,
        "lib/__init__.py": "from .tools import WEB as SEARCH",
        "lib/tools.py": `WEB = ${SEARCH}`,
      },
    },
    "passed on with a star": {
      ts: `import { SEARCH } from "./all"; ${SEND_TS}`,
      py: `from tools import *\n${SEND_PY}`,
      files: { "all.ts": 'export * from "./tools";', "tools.ts": exported, "tools.py": `SEARCH = ${SEARCH}` },
    },
    require: {
      ts: `const { SEARCH } = require("./tools"); ${SEND_TS}`,
      files: { "tools.js": `module.exports = { SEARCH: ${SEARCH} };` },
    },
    JSON: {
      ts: `import tools from "./tools.json" with { type: "json" }; const [SEARCH] = tools; ${SEND_TS}`,
      files: { "tools.json": `[${SEARCH}]` },
    },
    "a function of another file": {
      ts: `import { ask } from "./claude"; await ask(HAIKU, [${SEARCH}]);`,
      py: `from claude import ask\nask(HAIKU, [${SEARCH}])`,
      files: {
        "claude.ts":
          'import Anthropic from "@anthropic-ai/sdk"; export const ask = (model, tools) => new Anthropic().messages.create({ model, tools });',
        "claude.py":
          "import anthropic\ndef ask(model, tools):\n    return anthropic.Anthropic().messages.create(model=model, tools=tools)",
      },
    },
    "a list that its own module changes": {
      ts: 'import { TOOLS } from "./tools"; client.messages.create({ model: HAIKU, tools: TOOLS });',
      files: { "tools.ts": `export const TOOLS = [${FILTERING}]; «export function offline() { TOOLS.pop(); }¦»` },
    },
    "a module's name that the importer sets": {
      py: `import settings\n«settings.MODEL = SONNET¦»\nclient.messages.create(model=settings.MODEL, tools=[${FILTERING}])`,
      files: { "settings.py": 'MODEL = "claude-haiku-4-5"' },
    },
    "local settings imported over a name": {
      py: `model = HAIKU\n«from local_settings import *¦»\nclient.messages.create(model=model, tools=[${FILTERING}])`,
    },
    "a gateway's client from another file": {
      ts: `import { claude } from "./claude"; claude.messages.create({ model: HAIKU, tools: [${FILTERING}] });`,
      files: {
        "claude.ts":
          'import Anthropic from "@anthropic-ai/sdk"; «process.env.ANTHROPIC_BASE_URL = "https://gateway.test";¦» export const claude = new Anthropic();',
      },
    },
    "modules that import each other": {
      ts: `import { SEARCH } from "./a"; ${SEND_TS}`,
      files: {
        "a.ts": `export * from "./b"; import { MORE } from "./b"; ${exported} use(MORE);`,
        "b.ts": 'export * from "./a"; export { LOOP as MORE } from "./a";',
      },
    },
  });

  twins("error missing-beta", {
    "a client from another file": {
      ts: `import claude from "./claude"; claude.beta.messages.create({ model: SONNET, tools: [${ADVISOR}] });`,
      py: `from claude import claude\nclaude.beta.messages.create(model=SONNET, tools=[${ADVISOR}])`,
      files: {
        "claude.ts": `import Anthropic from "@anthropic-ai/sdk"; export default new Anthropic({ «defaultHeaders: ${ADVISOR_HEADER}¦» });`,
        "claude.py": `import anthropic\nclaude = anthropic.Anthropic(«default_headers=${ADVISOR_HEADER}¦»)`,
      },
    },
  });
});

describe("notebooks", () => {
  const notebook = (...cells) =>
    json({
      cells: cells.map((cell) =>
        typeof cell === "string" ? { cell_type: "code", source: cell.split(/(?<=\n)/) } : cell,
      ),
    });
  const start = 'import anthropic\nclient = anthropic.Anthropic()\nHAIKU = "claude-haiku-4-5"';
  const search = `SEARCH = ${SEARCH}`;
  twins("error unsupported-model", {
    "names carry across cells, the nearest first": { ipynb: notebook(start, `SEARCH = ${FILTERING}`, search, SEND_PY) },
    "a source in one string": { ipynb: notebook(start, { cell_type: "code", source: `${search}\n${SEND_PY}` }) },
    "outputs and Markdown are skipped": {
      ipynb: notebook(
        start,
        { cell_type: "code", source: search, outputs: [{ text: [`tool = ${MISNAMED}`] }] },
        { cell_type: "markdown", source: `SEARCH = ${FILTERING}` },
        SEND_PY,
      ),
    },
    magics: {
      ipynb: notebook(
        "%pip install anthropic\n!echo it's here",
        start,
        "%%bash\necho 'SEARCH = (",
        `if colab:\n    !ls\n${search}`,
        `%%time\n${SEND_PY}`,
      ),
    },
    "help and captured output": { ipynb: notebook(start, `${search}\nSEARCH?`, "names = !ls $HAIKU", SEND_PY) },
    "a timed line": { ipynb: notebook(start, search, `%time answer = ${SEND_PY}`) },
    "a cell that ends in an error": { ipynb: notebook(start, search, "raise SystemExit", SEND_PY) },
    "a cell that writes a file": { ipynb: notebook(`%%writefile app.py\n${start}\n${search}\n${SEND_PY}`) },
    "a base URL set by a magic": {
      ipynb: notebook("«%env ANTHROPIC_BASE_URL https://gateway.test¦»", start, `SEARCH = ${FILTERING}`, SEND_PY),
    },
    "a form field": { ipynb: notebook(start, `${search} # @param`, `answer = await ${SEND_PY}`) },
  });
});

describe("JSON", () => {
  const body = (model, tool, more = "") =>
    `{ "model": "claude-${model}", "max_tokens": 9, "messages": [], "tools": [${tool}]${more} }`;
  const searching = body("haiku-4-5", SEARCH);
  twins("error unsupported-model", {
    "a body": { json: searching, jsonc: `// A question.\n${searching}` },
    "a batch": {
      json: `{ "requests": [{ "custom_id": "a", "params": ${body("sonnet-4-6", FILTERING)} }, { "custom_id": "b", "params": ${searching} }] }`,
    },
    "JSON Lines": { jsonl: `${body("sonnet-4-6", FILTERING)}\n\n{ "custom_id": "b", "params": ${searching} }` },
    "a list of bodies": { json: `[${searching}]` },
  });

  twins("error missing-beta", {
    "an envelope": { json: `{ "headers": «${ADVISOR_HEADER}¦{}», "body": ${body("sonnet-4-6", ADVISOR)} }` },
    "SDK parameters": { json: body("sonnet-4-6", ADVISOR, `, "betas": [«"${ADVISOR_BETA}"¦»]`) },
  });

  twins("error wrong-tool-name", { "a bare array": { json: `[«${EDITOR}¦${MISNAMED}»]` } });

  test("a body alone shows no headers", () => {
    expect(findings("json", body("sonnet-4-6", ADVISOR))).toEqual(['information missing-beta: "advisor_20260301"']);
  });

  test("Markdown is not checked", () => {
    expect(findings("md", `\`\`\`json\n[${MISNAMED}]\n\`\`\``)).toEqual([]);
  });
});

test("valid code that the grammar lacks is not called unreadable", () => {
  const send = `client.messages.create({ model: "claude-sonnet-4-6", tools: [${BASIC}] });`;
  expect(
    findings(
      "tsx",
      `export type * from "./types";\ninterface Paper {\n  name: string;\n  abstract: string;\n}\nconst page = <p>Q & A</p>;\n${send}`,
    ),
  ).toEqual([]);
  expect(findings("tsx", `const page = <p>{Q &}</p>;\n${send}`).join()).toContain("unreadable-code");
});

describe("what the user declares", () => {
  const call = (model, tool = FILTERING, client = "getClient()") =>
    `${client}.beta.messages.create({ model: ${model}, max_tokens: 9, tools: [${tool}] });`;
  const refused = ['error unsupported-model: "web_search_20260209"'];
  const haiku = { models: ["claude-sonnet-4-6", "claude-haiku-4-5"] };

  test("a model applies where the source has none, or only a default", () => {
    expect(alarms("ts", call("id"))).toEqual([]);
    expect(alarms("ts", call("id"), haiku)).toEqual(refused);
    expect(alarms("ts", call('id ?? "claude-sonnet-4-6"'), haiku)).toEqual(refused);
    expect(alarms("ts", call('id ?? "claude-haiku-4-5"'), { models: ["claude-sonnet-4-6"] })).toEqual([]);
    expect(alarms("py", `TOOLS = [${FILTERING}]`, haiku)).toEqual(refused);
  });

  test("a model is not held against a class for each version", () => {
    const tool = (name, type) => `class ${name}:\n    api_type = "${type}"\n`;
    const old = tool("Old", "computer_20250124");
    const opus = { models: ["claude-opus-5-6"] };
    expect(alarms("py", old, opus)).toEqual(['error unsupported-model: "computer_20250124"']);
    expect(alarms("py", old + tool("New", "computer_toolset_20260801"), opus)).toEqual([]);
  });

  test("a model never overrides a known one", () => {
    expect(alarms("ts", call('"claude-sonnet-4-6"'), haiku)).toEqual([]);
  });

  test("a comment declares a model", () => {
    expect(alarms("ts", `// toolvet-model claude-haiku-4-5\n${call("id")}`)).toEqual(refused);
  });

  test("a platform applies where the client is out of sight", () => {
    const bedrock = { platforms: ["bedrock_runtime"] };
    const inSight = `import Anthropic from "@anthropic-ai/sdk";\n${call("id", BASIC, "new Anthropic()")}`;
    expect(alarms("ts", call("id", BASIC), bedrock)).toEqual(['error unsupported-platform: "web_search_20250305"']);
    expect(alarms("ts", inSight, bedrock)).toEqual([]);
  });

  test("a beta counts as sent", () => {
    expect(alarms("ts", call("id", ADVISOR))).toEqual(['warning missing-beta: "advisor_20260301"']);
    expect(alarms("ts", call("id", ADVISOR), { betas: [ADVISOR_BETA] })).toEqual([]);
  });

  test("a request whose parameters are unknown still counts", () => {
    const { analysis } = analyse("py", "import anthropic\nanthropic.Anthropic().messages.create(**params)");
    expect(analysis.requests.map(({ via }) => via)).toEqual(["sdk"]);
  });
});
