/** Refactorings of tools that several requests send, or that a helper builds. */
import { expect, test } from "vitest";
import { refactorings, withheldRefactorings } from "../../server/src/features/actions";
import { projectOf } from "../support/project";

const HEAD = "import anthropic\nclient = anthropic.Anthropic()\n";
const MAKE =
  'def make(name):\n    return {"name": name, "description": "Looks it up.", "input_schema": {"type": "object"}}\n';
const NAMES = Array.from({ length: 12 }, (_, index) => `tool_${index}`);
const literal = (name) => `{"name": "${name}", "description": "Looks it up.", "input_schema": {"type": "object"}}`;
const TOOLS = `TOOLS = [${NAMES.map(literal).join(", ")}]\n`;
const send = (tools, { method = "create", model = "claude-sonnet-5" } = {}) =>
  `client.messages.${method}(model="${model}", messages=[], tools=${tools})\n`;

/** The refactoring with `words` in its title at `mark`: the text after it, or the reason why it is withheld. */
function refactor(text, mark, words, others = {}) {
  const project = projectOf({ "/app/main.py": text, ...others });
  const analysis = project.analyze("/app/main.py");
  const point = { file: analysis.source, offset: text.indexOf(mark) + 1 };
  const offered = refactorings(project, analysis, point);
  const isMeant = ({ title }) => title.includes(words);
  const fix = offered.find(isMeant);
  if (!fix) return withheldRefactorings(project, analysis, point, offered).find(isMeant);
  const { findings, document } = project.edited(fix.edits).analyze("/app/main.py");
  expect(findings.map(({ rule }) => rule).filter((rule) => rule !== "duplicate-description")).toEqual([]);
  return { after: document.text, caveat: fix.caveat };
}

test("a list that is also counted gets its search tool at the request", () => {
  const counting = send("TOOLS", { method: "count_tokens" });
  const { after } = refactor(HEAD + TOOLS + counting + send("TOOLS"), "[{", "BM25");
  expect(after).toContain(
    counting + send('[{"type": "tool_search_tool_bm25_20251119", "name": "tool_search_tool_bm25"}, *TOOLS]'),
  );
});

test("tools that a helper builds are deferred where it is called", () => {
  const { after } = refactor(
    HEAD + MAKE + send(`[${NAMES.map((name) => `make("${name}")`).join(", ")}]`),
    "tools=",
    "BM25",
  );
  expect(after).toContain(MAKE);
  expect(after).toContain('make("tool_2"), {**make("tool_3"), "defer_loading": True}');
});

test("tools that a loop builds cannot be told apart, and the reason is given", () => {
  const text = HEAD + MAKE + send(`[make(name) for name in ${JSON.stringify(NAMES)}]`);
  expect(refactor(text, "tools=", "BM25").reason).toContain("set `defer_loading` there");
});

test("code that reads each tool of a list that gains a search tool is named", () => {
  const text = `${HEAD + TOOLS}schemas = [t["input_schema"] for t in TOOLS]\n${send("TOOLS")}`;
  expect(refactor(text, "[{", "BM25").caveat).toContain('`t["input_schema"]` (line 4)');
});

test("a closed file that sends the same tools gets a search tool too", () => {
  const constants = NAMES.map((name) => `${name} = ${literal(name)}\n`).join("");
  const text = HEAD + constants + send(`[${NAMES.join(", ")}]`);
  const other = { "/app/other.py": `from main import client, tool_9\n${send("[tool_9]")}` };
  expect(refactor(text, "tools=", "BM25", other).caveat).toContain("It changes other.py");
});

test("a shared tool becomes callable from code in every request that sends it", () => {
  const text = `${HEAD}FIND = ${literal("find")}\n${send("[FIND]")}${send(`[FIND, ${literal("other")}]`)}`;
  expect(refactor(text, '{"name"', "from code").after.match(/"name": "code_execution"/g)).toHaveLength(2);
});

test("unless one of them cannot call from code, which is the reason given", () => {
  const text = `${HEAD}FIND = ${literal("find")}\n${send("[FIND]")}${send("[FIND]", { model: "claude-haiku-4-5" })}`;
  expect(refactor(text, '{"name"', "from code").reason).toContain("no calls from code");
});
