import { expect, test } from "vitest";
import { alarmsOf, closedObject, fixedTool, found, TEXT, withProperties } from "./support";

const given = (a, value, keywords) => withProperties({ a }, { input_examples: [{ a: value }] }, keywords);

test.each([
  [TEXT, 5, "5"],
  [{ items: { maximum: 3 } }, [1, 7], "7"],
  [{ pattern: "^[A-Z]+-\\d+$" }, "ab", '"ab"'],
  [{ pattern: "^(a+)+$" }, `${"a".repeat(99)}!`, `"${"a".repeat(99)}!"`],
  [{ patternProperties: { "^x-": TEXT }, additionalProperties: false }, { "x-a": "b", y: 1 }, '"y"'],
  [closedObject({ city: TEXT }), { citty: "Oslo" }, '"citty"'],
  [closedObject({ constructor: TEXT }), {}, "{}"],
  [closedObject({ ["__proto__"]: TEXT }), { ["__proto__"]: 1 }, "1"],
  [{ anyOf: [closedObject({ "b/ é": TEXT }), { type: "null" }] }, { "b/ é": 2 }, "2"],
  [{ anyOf: [TEXT, { type: "null" }] }, 3, "3"],
  [{ oneOf: [{ minimum: 1 }, { maximum: 9 }] }, 4, "4"],
  [{ not: TEXT }, "b", '"b"'],
  [{ $ref: "#" }, { a: 6 }, "6"],
])("places the finding for %j", (schema, value, at) => {
  expect(found(given(schema, value))).toEqual([`${"pattern" in schema ? "warning" : "error"} invalid-example: ${at}`]);
});

test.each([
  [{ type: "integer" }, "5", 5],
  [{ enum: ["open"] }, "Open", "open"],
  [closedObject({ city: TEXT }), { citty: "Oslo" }, { city: "Oslo" }],
  [closedObject({}), { city: "Oslo" }, {}],
])("fixes an example of %j", (schema, value, a) => {
  expect(fixedTool(given(schema, value)).input_examples).toEqual([{ a }]);
});

test.each([
  [{ format: "email" }, "nobody"],
  [{ $ref: "https://example.com/other.json" }, 1],
  [{ not: { $ref: "other.json" } }, 1],
  [{ not: { pattern: "^(?=b)" } }, "a"],
  [{ pattern: "^\\w+$" }, "é"],
  [{ $ref: "#/properties/a" }, 1],
  [{ enum: ["string", "number"] }, "string"],
])("says nothing of %j", (schema, value) => {
  expect(found(given(schema, value))).toEqual([]);
});

test("gives up on references that fan out", () => {
  const level = (index) => ({ $ref: `#/$defs/d${index}` });
  const $defs = Object.fromEntries(
    Array.from({ length: 60 }, (_, index) => [`d${index}`, { allOf: [level(index + 1), level(index + 1)] }]),
  );
  expect(found(given(level(0), 1, { $defs: { ...$defs, d60: TEXT } }))).toEqual([]);
});

test("accepts examples beside tool search", () => {
  const search = { type: "tool_search_tool_bm25", name: "tool_search_tool_bm25" };
  expect(alarmsOf([search, { ...given(TEXT, "Oslo"), defer_loading: true }])).toEqual([]);
});
