import { expect, test } from "vitest";
import { isInDocument } from "../../server/src/analysis/analyze";
import { lensesOf } from "../../server/src/features/lenses";
import { textAt } from "../../server/src/values/source";
import { mcpRequest, request, tool, tools } from "../rules/advice/requests";
import { analyse, inEachLanguage, json } from "../support/check";

const lenses = (extension, text, options = {}) => lensesOf(analyse(extension, text, options).analysis);
const MEMORY = { type: "memory_20250818", name: "memory" };

test.each(Object.entries(inEachLanguage(request(tools(2)))))(
  "a pair stands over the tools key in %s",
  (extension, text) => {
    expect(lenses(extension, text).map(({ at, kind, title }) => [textAt(at).replaceAll('"', ""), kind, title])).toEqual(
      [
        ["tools", "models", expect.stringMatching(/^Runs on all \d+ current models$/)],
        ["tools", "tokens", expect.stringMatching(/^≈ \d+ tokens loaded$/)],
      ],
    );
  },
);

test("each request with tools has its pair", () => {
  const lines = [request(tools(1)), request([]), request(undefined), request([tool("a")])];
  expect(lenses("jsonl", lines.map((line) => JSON.stringify(line)).join("\n"))).toHaveLength(4);
});

test("a figure that leaves tools out says so", () => {
  expect(lenses("json", json(mcpRequest({})))[1].title).toContain("some tools not counted");
});

test("the lens says why the model is unknown", () => {
  const text = `import anthropic, os\nanthropic.Anthropic().messages.create(model=os.environ["M"], tools=${json(tools(1))})`;
  expect(lenses("py", text)[0].title).toMatch(/current models · model unknown: it comes from the environment$/);
});

test("a list with no request has both, and a lone tool only the models", () => {
  expect(lenses("json", json({ tools: [MEMORY] })).map(({ kind }) => kind)).toEqual(["models", "tokens"]);
  expect(lenses("json", json(MEMORY)).map(({ kind }) => kind)).toEqual(["models"]);
});

test("parameters from another file get their lenses on the call", () => {
  const text = `import Anthropic from "@anthropic-ai/sdk";\nimport { params } from "./params";\nnew Anthropic().messages.create(params);`;
  const { analysis } = analyse("ts", text, {
    files: { "params.ts": `export const params = ${json(request(tools(2)))};` },
  });
  expect(lensesOf(analysis).map(({ at }) => isInDocument(at, analysis.document))).toEqual([true, true]);
});
