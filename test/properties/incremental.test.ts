import fc from "fast-check";
import { expect, test } from "vitest";
import { readJson } from "../../server/src/syntax/json";
import { rereadJson } from "../../server/src/syntax/json-edit";
import { projectOf } from "../support/project";

const START = `{
  "model": "claude-sonnet-4-6", // The usual one.
  "tools": [
    { "type": "bash_20250124", "name": "bash", "name": "twice" },
    { "name": "a", "input_schema": { "properties": { "ids": { "enum": [1, 22, [], {}] } }, "required": ["ids"] } }
  ],
  "messages": [[]]
}`;

const version = (text) => ({ path: "/a.json", language: "json", text });

/** The whole reading, with each span checked to lie in `file`. */
function dump({ roots, errors }, file) {
  return JSON.stringify({ roots, errors }, (key, value) => {
    if (key === "file") return value === file;
    return value instanceof Map ? [...value] : value;
  });
}

test("reading around each edit gives what reading the whole text gives", () => {
  const edit = fc.record({
    place: fc.nat(START.length),
    removed: fc.nat(2),
    text: fc.constantFrom("", " ", "1", "x", "\n", "0,", '"k": 1,', "], [", "}", "//", "/* c */", '"'),
  });
  let kept = 0;
  const property = fc.property(fc.array(edit, { minLength: 1, maxLength: 4 }), (edits) => {
    let file = version(START);
    let reading = readJson(file);
    for (const { place, removed, text } of edits) {
      const next = version(file.text.slice(0, place) + text + file.text.slice(place + removed));
      const model = reading.roots[0]?.fields?.get("model");
      reading = rereadJson(reading, file, next);
      file = next;
      if (model && reading.roots[0]?.fields?.get("model") === model) kept++;
      expect(dump(reading, file)).toBe(dump(readJson(file), file));
    }
  });
  fc.assert(property, { seed: 7, numRuns: 1500 });
  expect(kept).toBeGreaterThan(300);
});

test("an edited document has the findings of the same text read from disk", () => {
  const tool = (name) => ({
    name,
    description: `Finds ${name}.`,
    input_schema: { type: "object", properties: { id: { type: "string" } }, required: ["id"] },
    input_examples: [{ id: "7" }],
  });
  const tools = [{ type: "web_search_20250305", name: "web_search", max_uses: 3 }, tool("a"), tool("ab")];
  const start = JSON.stringify({ model: "claude-sonnet-4-6", max_tokens: 9, messages: [], tools });
  const told = (project, path) =>
    project.analyze(path).findings.map(({ rule, at, message }) => `${rule} ${at.start}-${at.end} ${message}`);
  const edit = fc.record({ place: fc.nat(start.length), removed: fc.nat(1), text: fc.constantFrom("", ".", "b", " ") });
  const rules = new Set();
  const property = fc.property(fc.array(edit, { minLength: 2, maxLength: 4 }), (edits) => {
    const files = {};
    const project = projectOf(files);
    let text = start;
    for (const { place, removed, text: typed } of [{ place: 0, removed: 0, text: "" }, ...edits]) {
      text = text.slice(0, place) + typed + text.slice(place + removed);
      project.open(version(text));
      files["/saved.json"] = text;
      project.index.edited("/saved.json");
      expect(told(project, "/a.json")).toEqual(told(project, "/saved.json"));
      for (const { rule } of project.analyze("/a.json").findings) rules.add(rule);
    }
    project.close("/a.json");
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
  expect([...rules]).toEqual(expect.arrayContaining(["invalid-example", "invalid-schema", "invalid-property-key"]));
});
