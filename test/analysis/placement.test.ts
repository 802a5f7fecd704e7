import { describe, expect, test } from "vitest";
import { soundFixes } from "../../server/src/analysis/fixes";
import { catchUp } from "../../server/src/analysis/users";
import { refactorings } from "../../server/src/features/actions";
import { textAt } from "../../server/src/values/source";
import { projectOf } from "../support/project";

const inApp = (files, options = {}) =>
  projectOf(Object.fromEntries(Object.entries(files).map(([name, text]) => [`/app/${name}`, text])), options);

const shown = (project, name) =>
  project
    .analyze(`/app/${name}`)
    .findings.filter(({ severity }) => /error|warning/.test(severity))
    .map(({ severity, rule, at }) => `${severity} ${rule}: ${textAt(at)}`);

const sender = (model = "claude-opus-5", comment = "") => `import anthropic
from tools import TOOLS
anthropic.Anthropic().messages.create(model="${model}", max_tokens=9, messages=[], tools=TOOLS)${comment}
`;
const dotted = 'TOOLS = [{"name": "a.b", "description": "Looks up.", "input_schema": {"type": "object"}}]';
const BAD_NAME = 'error invalid-tool-name: "a.b"';

describe("a finding shows in the file where the mistake is written", () => {
  test("once, however many requests meet it", () => {
    const project = inApp({ "tools.py": dotted, "a.py": sender(), "b.py": sender() });
    expect(["tools.py", "a.py", "b.py"].map((name) => shown(project, name))).toEqual([[BAD_NAME], [], []]);
    expect(project.analyze("/app/a.py").elsewhere.map(({ at }) => at.file.path)).toContain("/app/tools.py");
  });

  test("also where that file shows no sign of Claude, and lies behind a barrel", () => {
    const project = inApp({
      "lib/names.ts": 'export const LOOK_UP = "a.b";',
      "lib/index.ts": 'export * from "./names";',
      "main.ts": `import Anthropic from "@anthropic-ai/sdk";
import { LOOK_UP } from "./lib";
new Anthropic().messages.create({ model: "claude-opus-5", tools: [{ name: LOOK_UP, input_schema: { type: "object" } }] });`,
    });
    expect(shown(project, "lib/names.ts")).toEqual([BAD_NAME]);
  });

  test("with its fixes and refactorings", () => {
    const text = 'TOOLS = [{"type": "web_search_20250305", "name": "search"}]';
    const project = inApp({ "tools.py": text, "main.py": sender() });
    const analysis = project.analyze("/app/tools.py");
    const [finding] = analysis.findings;
    const [fix] = soundFixes(project, analysis, finding.fixes(), finding);
    expect(shown(project.edited(fix.edits), "tools.py")).toEqual([]);
    const point = { file: analysis.document, offset: text.indexOf("web_search") };
    expect(
      refactorings(project, analysis, point)
        .map(({ title }) => title)
        .join(),
    ).toContain("Upgrade");
  });

  test("and goes when the request is edited", () => {
    const tools = 'TOOLS = [{"type": "web_search_20260209", "name": "web_search"}]';
    const project = inApp({ "tools.py": tools, "main.py": sender("claude-haiku-4-5") });
    expect(shown(project, "tools.py")).toHaveLength(1);
    project.open({ path: "/app/main.py", language: "python", text: sender() });
    expect(shown(project, "tools.py")).toEqual([]);
    project.close("/app/main.py");
  });

  test("unless a comment in either file silences it", () => {
    const comment = "  # toolvet-ignore invalid-tool-name";
    for (const files of [
      { "tools.py": dotted + comment, "main.py": sender() },
      { "tools.py": dotted, "main.py": sender("claude-opus-5", comment) },
    ]) {
      const project = inApp(files);
      const rules = Object.keys(files).flatMap((name) =>
        project.analyze(`/app/${name}`).findings.map(({ rule }) => rule),
      );
      expect(rules.filter((rule) => /invalid-tool-name|unused-ignore/.test(rule))).toEqual([]);
    }
  });
});

test("a missing beta shows on the request that lacks it", () => {
  const tools = 'TOOLS = [{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}]';
  const project = inApp({ "tools.py": tools, "main.py": sender("claude-sonnet-4-6") });
  expect([shown(project, "tools.py"), shown(project, "main.py")]).toEqual([[], ["error missing-beta: tools"]]);
});

test("a file with no sign of Claude is run when it leads to one that has", () => {
  const project = inApp({
    "llm.ts": 'import { anthropic } from "@ai-sdk/anthropic";',
    "index.ts": 'export * from "./llm";',
    "caller.ts": 'import { ask } from "./index"; ask({ tools });',
    "other.ts": 'import { log } from "./log"; log(model);',
    "log.ts": "",
  });
  expect(["caller.ts", "other.ts"].map((name) => project.index.isEntry(`/app/${name}`))).toEqual([true, false]);
});

describe("an answer that must not wait", () => {
  test("runs one user of a file, and the rest on catching up", () => {
    const tools = 'TOOLS = [{"type": "web_search_20260209", "name": "web_search"}]';
    const files = { "tools.py": tools, "first.py": sender(), "second.py": sender("claude-haiku-4-5") };
    const project = inApp(files).withReach("nearby");
    const state = () => [shown(project, "tools.py").length, project.analyze("/app/tools.py").isProvisional];
    expect(project.analyze("/app/tools.py").isProvisional).toBe(true);
    expect([...catchUp(project, "/app/tools.py")].length).toBeGreaterThan(0);
    expect(state()).toEqual([1, false]);

    project.open({ path: "/app/tools.py", language: "python", text: `${tools}\n` });
    expect(shown(project, "tools.py")).toHaveLength(1);
    project.close("/app/tools.py");
  });
});
