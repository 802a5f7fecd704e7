import { expect, test } from "vitest";
import { soundFixes } from "../../server/src/analysis/fixes";
import { projectOf } from "../support/project";

const RETIRED = "claude-3-opus-20240229";

function analysed(name, text, others = {}) {
  const project = projectOf({ ...others, [`/app/${name}`]: text.replaceAll("ID", RETIRED) });
  return { project, analysis: project.analyze(`/app/${name}`) };
}

const found = (...args: Parameters<typeof analysed>) =>
  analysed(...args).analysis.findings.map(({ severity, rule }) => `${severity} ${rule}`);

test.each([
  ["a.py", 'import os\nx = os.getenv("M", "ID")'],
  ["a.py", 'class Settings(Base):\n    x: str = "ID"'],
  ["a.py", 'parser.add_argument("--x", default="ID")'],
  ["a.py", 'def run(x="anthropic:ID"):\n    pass'],
  ["a.ts", 'export const x = options.x ?? "ID";'],
])("a retired default that no request is seen to send is a warning: %s %j", (name, text) => {
  expect(found(name, text)).toEqual(["warning retired-model"]);
});

test.each([
  'PRICES = {"ID": 15}',
  'class Models(Enum):\n    OLD = "ID"',
  'if x == "ID":\n    pass',
  'price = PRICES.get("ID")',
  'import os, openai\nx = os.getenv("M", "ID")',
])("%j is no such default", (text) => {
  expect(found("a.py", text)).toEqual([]);
});

test("nor is one that the project's request replaces", () => {
  const main = 'import anthropic, a\nanthropic.Anthropic().messages.create(model=a.pick("claude-opus-5"))';
  expect(found("a.py", 'def pick(x="ID"):\n    return x', { "/app/main.py": main })).toEqual([]);
});

test("its fix keeps the provider", () => {
  const { project, analysis } = analysed("a.py", 'x = field(default="anthropic/ID")');
  const [finding] = analysis.findings;
  const [fix] = soundFixes(project, analysis, finding.fixes(), finding);
  expect(project.edited(fix.edits).document("/app/a.py").text).toMatch(/"anthropic\/claude-opus-[\d-]+"/);
});

const CLIENT = { "/app/llm.py": "import anthropic" };

test.each([
  ["a.py", 'client = make_client("direct", model_name="ID")'],
  ["a.py", 'DEFAULTS = {Provider.OWN: "ID"}\ndef reset(state, provider):\n    state.model = DEFAULTS[provider]'],
  ["a.py", 'def pick():\n    return "ID"\nsettings = Settings(model=pick())'],
  ["a.py", 'class Config:\n    MAIN = "ID"\nsettings = Settings(model=Config.MAIN)'],
  ["a.ts", 'export const providers = { own: { model: "ID", make }, other: { model: "gpt-4o", make } };'],
])("a model option is a warning where the project uses Anthropic's library: %s %j", (name, text) => {
  expect(found(name, text, CLIENT)).toEqual(["warning retired-model"]);
  expect(found(name, text)).toEqual([]);
});

test.each([
  'const ALL = ["ID", "claude-2.1"] as const; export const options = z.object({ x: z.enum(ALL).default(ALL[0]) });',
  'import { anthropic } from "@ai-sdk/anthropic"; export const models = { old: anthropic("ID") };',
  'import { createAnthropic } from "@ai-sdk/anthropic"; export const make = (apiKey) => createAnthropic({ apiKey })("ID");',
  'import { ChatAnthropic } from "@langchain/anthropic"; import "@langchain/openai"; new ChatAnthropic({ model: "ID" });',
  'export const chosen = { modelId: "us.anthropic.claude-3-7-sonnet-20250219-v1:0" };',
])("an id is followed to where it is chosen: %s", (text) => {
  expect(found("a.ts", text)).toEqual(["warning retired-model"]);
});

test.each([
  'PRICES = [Price(model="ID", input=15), Price(model="claude-opus-5", input=5)]',
  'SAMPLE = {"role": "assistant", "model": "ID"}',
  'route = Route(model="anthropic/ID")',
  'ALL = {"old": "ID", "new": "claude-opus-5"}\nsettings = Settings(model=ALL["new"])',
  'import litellm\nlitellm.completion(model="ID")',
])("%j chooses no model for Claude's API", (text) => {
  expect(found("a.py", text, CLIENT)).toEqual([]);
});

test("a default is a warning beside a request whose model is not shown", () => {
  const text = `import anthropic
class Settings(Base):
    x: str = "ID"
anthropic.Anthropic().messages.create(model=load().x)`;
  expect(found("a.py", text)).toEqual(["warning retired-model"]);
});

test("a provider with a base URL may be a gateway's", () => {
  const text = 'import { createAnthropic } from "@ai-sdk/anthropic"; createAnthropic({ baseURL })("ID");';
  expect(found("a.ts", text)).toEqual([]);
});

test("LangChain infers the provider from the id, unless it is given one", () => {
  const text = (rest) => `from langchain.chat_models import init_chat_model\ninit_chat_model("ID"${rest}).invoke("Hi")`;
  expect(found("a.py", text(""))).toEqual(["error retired-model"]);
  expect(found("a.py", text(', model_provider="openai"'))).toEqual([]);
});

test("one request that shows its model does not speak for another that does not", () => {
  const request = (model) => `import anthropic, a\nanthropic.Anthropic().messages.create(model=${model})`;
  const text = 'MODEL = stored.get("model", "ID")';
  const shown = { "/app/one.py": request('"claude-opus-5"') };
  expect(found("a.py", text, shown)).toEqual([]);
  expect(found("a.py", text, { ...shown, "/app/other.py": request("load()") })).toEqual(["warning retired-model"]);
});

test.each([
  'options = {"model": "ID"}\nupgrade(options)\nclient.messages.create(**options)',
  'options = {"main": "claude-opus-5"}\nload(options)\nclient.messages.create(model=options.get("main") or "ID")',
  'parser.add_argument("--x", default="ID")\nparser.set_defaults(x="claude-opus-5")\nclient.messages.create(model=parser.parse_args().x)',
])("an id that the program may replace before its request is left alone: %j", (text) => {
  expect(found("a.py", `import anthropic\nclient = anthropic.Anthropic()\n${text}`)).toEqual([]);
});

test("a current id in a help text is no successor of a default", () => {
  const text = 'import agent\nparser.add_argument("--x", default="ID", help="Try --x claude-opus-5")';
  expect(found("a.py", text, { "/app/agent.py": "import anthropic" })).toEqual(["warning retired-model"]);
});
