import { expect, test } from "vitest";
import { alarmsOf, closedObject, fixedTool, found, manyProperties, strictTool, TEXT } from "./support";

const LATER = { model: "claude-opus-5-6" };
const KEYWORD = "error strict-unsupported-keyword";
const SHAPE = "error strict-unsupported-shape";
const NULLABLE = { type: ["string", "null"] };
const defining = (a, $defs) => ({ ...strictTool({}), input_schema: { ...closedObject({ a }), $defs } });
const several = (count, make) => Array.from({ length: count }, (_, index) => make(`tool_${index}`));

test.each([
  [{ type: "object", properties: { b: TEXT }, required: ["b"] }, "error strict-open-object", closedObject({ b: TEXT })],
  [{ type: "integer", minimum: 1, maximum: 5 }, KEYWORD, { type: "integer", description: "minimum: 1, maximum: 5" }],
  [
    { ...TEXT, description: "Id.", maxLength: 5 },
    "warning strict-unsupported-keyword",
    { ...TEXT, description: "Id. (maxLength: 5)" },
  ],
  ...[
    ["multipleOf", 2],
    ["exclusiveMinimum", 0],
    ["minItems", 2],
    ["maxItems", 2],
    ["uniqueItems", true],
    ["maxProperties", 2],
    ["format", "url"],
    ["pattern", "(?=a)"],
    ["pattern", "(a)\\1"],
    ["pattern", "\\ba"],
  ].map(([key, value]) => [{ [key]: value }, KEYWORD, { description: `${key}: ${value}` }]),
  ...["not", "if", "contains", "propertyNames"].map((key) => [{ ...TEXT, [key]: { minimum: 1 } }, KEYWORD, TEXT]),
  [{ oneOf: [TEXT] }, KEYWORD, { anyOf: [TEXT] }],
  [{ ...TEXT, anyOf: [{ const: "a" }, TEXT] }, SHAPE, { anyOf: [{ const: "a", ...TEXT }, TEXT] }],
  [{ ...NULLABLE, enum: ["a", null] }, SHAPE, { enum: ["a", null] }],
  [{ ...TEXT, nullable: true }, "error strict-nonstandard-keyword", NULLABLE],
  [{ ...TEXT, enum: ["a"], nullable: true }, "error strict-nonstandard-keyword", { enum: ["a", null] }],
  [{ ...TEXT, "x-order": 1 }, "error strict-nonstandard-keyword", TEXT],
  [{ ...TEXT, order: 1 }, "warning strict-nonstandard-keyword", TEXT],
])("fixes %j", (a, finding, after) => {
  expect(found(strictTool({ a }), LATER)).toEqual([expect.stringContaining(finding)]);
  expect(fixedTool(strictTool({ a }), LATER).input_schema.properties.a).toEqual(after);
  expect(found({ ...strictTool({ a }), strict: false }, LATER)).toEqual([]);
});

test.each([
  true,
  { enum: [{}] },
  { const: [] },
  { $ref: "other.json" },
  { allOf: [TEXT, { anyOf: [TEXT] }] },
  { allOf: [TEXT, { type: "number" }] },
])("offers only to drop strict for %j", (a) => {
  expect(found(strictTool({ a }))).toEqual([expect.stringContaining(SHAPE)]);
  expect(fixedTool(strictTool({ a })).strict).toBeUndefined();
});

test.each([
  { ...TEXT, pattern: "^[\\b(?=]\\\\b(?<n>a)$", default: "a", format: "date" },
  { const: "a" },
  { type: "array", items: TEXT, minItems: 1 },
  { allOf: [{ $ref: "#/$defs/b" }] },
  { title: "A", description: "A.", default: null, anyOf: [TEXT, { type: "null" }] },
  closedObject({ minimum: TEXT, format: TEXT, nullable: TEXT, not: TEXT }, []),
])("accepts %j", (a) => {
  expect(found(defining(a, { b: TEXT }), LATER)).toEqual([]);
});

test("counts a later model among the fallbacks", () => {
  const tool = strictTool({ a: { ...TEXT, nullable: true } });
  expect(found(tool)).toEqual([]);
  expect(found(tool, { fallbacks: [LATER] })).toEqual(['error strict-nonstandard-keyword: "nullable"']);
});

test("judges recursion by its route, the model and the callers", () => {
  const loop = defining({ $ref: "#/$defs/b" }, { b: closedObject({ c: { $ref: "#/$defs/b" } }) });
  const toRoot = strictTool({ a: { $ref: "#" } }, []);
  expect(found(loop)).toEqual(['error recursive-schema: "#/$defs/b"']);
  expect(found(toRoot)).toEqual(['warning recursive-schema: "#"']);
  expect(found(toRoot, LATER)).toEqual(['error recursive-schema: "#"']);
  const fromCode = { ...toRoot, strict: false, allowed_callers: ["code_execution_20260120"] };
  expect(alarmsOf([fromCode, { type: "code_execution_20260120", name: "code_execution" }])).toEqual([
    'error recursive-schema: "#"',
  ]);
  expect(fixedTool(fromCode).allowed_callers).toEqual(["direct"]);
});

test.each([
  [20, (name) => strictTool({}, [], name)],
  [12, (name) => strictTool({ a: closedObject(manyProperties(2), []) }, ["a"], name)],
  [16, (name) => strictTool({ a: NULLABLE }, ["a"], name)],
])("takes %i such tools and no more", (most, make) => {
  expect(alarmsOf(several(most, make))).toEqual([]);
  expect(alarmsOf(several(most + 1, make))).toEqual([expect.stringContaining("error strict-limit")]);
  expect(alarmsOf(several(most + 1, make), LATER)).toEqual([]);
});

test("counts the output format's optional properties", () => {
  const output_config = { format: { type: "json_schema", schema: closedObject(manyProperties(20), []) } };
  expect(found(strictTool(manyProperties(5), []), { output_config })).toEqual(['error strict-limit: "note_5"']);
});

test("gives the earlier models' advice once, and only on those", () => {
  const tools = several(2, (name) => strictTool({ a: TEXT, b: { enum: ["m", "M"] } }, ["b"], name));
  expect(found(tools)).toEqual(['hint strict-optional-order: "a"', 'information strict-enum-case: "M"']);
  expect(found(tools, LATER)).toEqual([]);
});
