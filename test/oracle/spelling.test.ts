import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { describeWithPython } from "../support/python";
import { generate } from "./generate";
import { analyseFiles } from "./judge";
import { LANGUAGES } from "./languages";
import { addComments, deleteComments, renameVariables } from "./respell";

const REWRITES = { renameVariables, deleteComments, addComments };

function programsOf(language, count) {
  return Array.from({ length: count }, (_, index) => generate(language, 10_000 + index));
}

/** The project with its first file rewritten. */
function rewritten(files, rewrite, seed) {
  const [[name, text]] = Object.entries(files);
  return { ...files, [name]: rewrite(name, text, seed) };
}

function verdictOn(files) {
  const { findings, failures } = analyseFiles(files);
  return [...failures, ...findings.map(({ place, severity, rule }) => `${place} ${severity} ${rule}`)].sort();
}

function expectSameFindings(projects) {
  for (const [seed, files] of projects.entries()) {
    const before = verdictOn(files);
    for (const [name, rewrite] of Object.entries(REWRITES)) {
      const after = rewritten(files, rewrite, seed);
      const [text] = Object.values(after);
      if (text !== Object.values(files)[0]) expect.soft(verdictOn(after), `${name}:\n${text}`).toEqual(before);
    }
  }
}

function sourcesUnder(path) {
  const folder = new URL(path, import.meta.url);
  return readdirSync(folder, { recursive: true })
    .filter((file) => /\.(py|ts|m?js)$/.test(file))
    .sort()
    .map((file) => ({ [`main.${file.split(".").at(-1)}`]: readFileSync(new URL(file, folder), "utf8") }));
}

describe("names and comments change no finding", () => {
  test.each(Object.keys(LANGUAGES))("in generated programs: %s", (name) => {
    expectSameFindings(programsOf(LANGUAGES[name], 40).map(({ files }) => files));
  });

  test.each(["../cases/", "correct/"])("in %s", (path) => expectSameFindings(sourcesUnder(path)));

  test("in a guard that is named after a model", () => {
    const call = `client.messages.create({ model, max_tokens: 9, messages: [], tools });`;
    const guarded = (guard) => ({
      "main.ts": `import Anthropic from "@anthropic-ai/sdk";
export function ask(client: Anthropic, ${guard}: boolean) {
  const model = process.env.MODEL ?? "claude-haiku-4-5";
  const tools = ${guard} ? [] : [{ type: "web_search_20260209", name: "web_search" }];
  return ${call}
}
`,
    });
    expect(verdictOn(guarded("isHaiku"))).toEqual(verdictOn(guarded("isCheap")));
  });
});

async function expectSameRequests(language) {
  const jobs = programsOf(language, 40).map(({ job }) => job);
  const respelt = jobs.map((job, seed) => ({
    ...job,
    files: Object.values(REWRITES).reduce((files, rewrite) => rewritten(files, rewrite, seed), job.files),
  }));
  const requestsOf = async (all) => (await language.run(all)).flat().map(({ requests }) => requests);
  expect(await requestsOf(respelt)).toEqual(await requestsOf(jobs));
}

describe("the rewrites of JavaScript", () => {
  test("rename variables, but not keys or exports", () => {
    const text = "export const kept = 1; const model = kept; send({ model }).model; // note\n";
    expect(deleteComments("a.ts", renameVariables("a.ts", text, 1))).toMatch(
      /^export const kept = 1; const (?!model)(\w+) = kept; send\(\{ model: \1 \}\)\.model; \n$/,
    );
  });

  test("keep what a program sends", () => expectSameRequests(LANGUAGES.js));
});

describeWithPython("the rewrites of Python", [], () => {
  test("rename variables, but not keywords or attributes", () => {
    const text = "model = 1\nsend(model=model).model # note\n";
    expect(deleteComments("a.py", renameVariables("a.py", text, 1))).toMatch(
      /^(?!model)(\w+) = 1\nsend\(model=\1\)\.model \n$/,
    );
  });

  test("keep what a program sends", () => expectSameRequests(LANGUAGES.py));
});
