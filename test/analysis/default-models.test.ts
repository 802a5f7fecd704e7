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
