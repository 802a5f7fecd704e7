import { expect, test } from "vitest";
import { alarmsOf, customTool, fixedTool, found, TEXT, withProperties } from "./support";

const schema = { type: "object", properties: { city: TEXT } };
const about = { name: "act", description: "Acts." };
const SEARCH = { type: "web_search_20250305", name: "web_search" };
const FETCH = { type: "web_fetch_20260318", name: "web_fetch" };
const EDITOR = { type: "text_editor_20250728", name: "str_replace_based_edit_tool" };
const rooted = (input_schema) => customTool("act", { input_schema });

test.each([
  ["a.b c", "a_b_c"],
  ["café", "cafe"],
  ["a".repeat(129), "a".repeat(128)],
])("renames the tool %s", (name, repaired) => {
  expect(found(customTool(name))).toEqual([`error invalid-tool-name: "${name}"`]);
  expect(fixedTool(customTool(name), { tool_choice: { type: "tool", name } }).name).toBe(repaired);
});

test.each([
  [{ type: "function", function: { ...about, parameters: schema } }, '"function"'],
  [{ type: "function", ...about, parameters: schema }, '"function"'],
  [{ type: "function", ...about, input_schema: schema }, '"function"'],
  [{ ...about, parameters: schema }, '"parameters"'],
  [{ ...about, inputSchema: schema, annotations: {} }, '"inputSchema"'],
  [{ ...about, input_schema: schema, function: "act" }, '"function"'],
  [{ toolSpec: { ...about, inputSchema: { json: schema } } }, '"toolSpec"'],
])("converts %j", (tool, at) => {
  expect(found(tool)).toEqual([`error foreign-tool-format: ${at}`]);
  expect(fixedTool(tool)).toEqual({ ...about, input_schema: schema });
});

test.each([
  [{ type: EDITOR.type, function: { name: EDITOR.name } }, "foreign-tool-format", EDITOR],
  [{ ...SEARCH, max_uses: "5" }, "invalid-field-value", { ...SEARCH, max_uses: 5 }],
  [
    { ...SEARCH, allowed_domains: "example.com" },
    "invalid-field-value",
    { ...SEARCH, allowed_domains: ["example.com"] },
  ],
  [{ ...SEARCH, strict: null }, "invalid-field-value", SEARCH],
  [{ ...FETCH, citations: true }, "invalid-field-value", { ...FETCH, citations: { enabled: true } }],
  [{ ...FETCH, response_inclusion: "exclude" }, "invalid-field-value", { ...FETCH, response_inclusion: "excluded" }],
  [rooted({ properties: { city: TEXT } }), "invalid-schema-root", rooted(schema)],
  [rooted({ ...schema, type: ["object", "null"] }), "invalid-schema-root", rooted(schema)],
  [rooted({ city: TEXT }), "invalid-schema-root", rooted(schema)],
  [rooted(TEXT), "invalid-schema-root", rooted({ type: "object", properties: { value: TEXT }, required: ["value"] })],
  [
    withProperties({ $top: TEXT }, { input_examples: [{ $top: "3" }] }, { required: ["$top"] }),
    "invalid-property-key",
    withProperties({ top: TEXT }, { input_examples: [{ top: "3" }] }, { required: ["top"] }),
  ],
  [
    withProperties({ a: { ...TEXT, required: true } }),
    "invalid-schema",
    withProperties({ a: TEXT }, {}, { required: ["a"] }),
  ],
  [
    withProperties({ a: TEXT, required: ["a"] }),
    "invalid-schema",
    withProperties({ a: TEXT }, {}, { required: ["a"] }),
  ],
])("fixes %j", (tool, rule, after) => {
  expect(alarmsOf(tool)).toEqual([expect.stringContaining(`error ${rule}:`)]);
  expect(fixedTool(tool)).toEqual(after);
});

test.each([
  [{ type: "str" }, TEXT],
  [{ type: ["int", "None"] }, { type: ["integer", "null"] }],
  ["string", TEXT],
  [{ ...TEXT, required: false }, TEXT],
  [{ ...TEXT, description: null }, TEXT],
  [{ required: ["x", "x"] }, { required: ["x"] }],
  [{ items: [TEXT, TEXT] }, { prefixItems: [TEXT, TEXT] }],
  [{ minimum: 0, exclusiveMinimum: true }, { exclusiveMinimum: 0 }],
  [{ anyOf: [{ maxLength: "5" }] }, { anyOf: [{ maxLength: 5 }] }],
])("repairs the subschema %j", (a, after) => {
  expect(found(withProperties({ a }))).toEqual([expect.stringContaining("error invalid-schema:")]);
  expect(fixedTool(withProperties({ a })).input_schema.properties.a).toEqual(after);
});

test.each(["oneOf", "anyOf", "allOf"])("reports %s at the root once", (keyword) => {
  expect(found(rooted({ [keyword]: [schema] }))).toEqual([`error invalid-schema-root: "${keyword}"`]);
});

test.each([
  customTool("a".repeat(128)),
  customTool("bash", { type: "custom" }),
  customTool("web_search", { type: null, cache_control: null }),
  customTool("act", { description: "" }),
  { name: "act", input_schema: schema },
  rooted({ type: "object", properties: null, required: null }),
  withProperties({ "a.b": { properties: { "ids[]": TEXT } }, type: TEXT, required: TEXT, constructor: TEXT }),
  withProperties({ a: { oneOf: [{ minimum: 1 }, { type: "object" }] }, b: { default: { type: "str" } } }),
  withProperties({ a: { $ref: "#" } }, {}, { $schema: "http://json-schema.org/draft-07/schema#", required: ["z"] }),
  { ...SEARCH, allowed_domains: null, blocked_domains: ["example.com"] },
])("accepts %j", (tool) => {
  expect(alarmsOf(tool)).toEqual([]);
});

test("advises on descriptions once, and more loudly for deferred tools", () => {
  const tools = (description, fields) => ["a", "b", "c"].map((name) => customTool(name, { description, ...fields }));
  const search = { type: "tool_search_tool_bm25", name: "tool_search_tool_bm25" };
  expect(found(tools(""))).toEqual(['hint missing-description: "a"']);
  expect(found(tools("Acts."))).toEqual(['hint duplicate-description: "description"']);
  expect(found([search, ...tools("", { defer_loading: true })])).toEqual(['information missing-description: "a"']);
  expect(found([search, ...tools("Acts.", { defer_loading: true })])).toEqual([
    'information duplicate-description: "description"',
  ]);
});

test("tells a request for thinking from one for an explanation", () => {
  expect(found(withProperties({ chain_of_thought: TEXT }))).toEqual([
    'information reasoning-parameter: "chain_of_thought"',
  ]);
  expect(found(withProperties({ reasoning: { ...TEXT, description: "A short explanation." } }))).toEqual([]);
});

test.each([
  [
    { input_schema: { type: "object", properties: { chain_of_thought: TEXT } } },
    'information reasoning-parameter: "chain_of_thought"',
  ],
  [
    { input_schema: schema, input_examples: [..."abcdef"].map((city) => ({ city })) },
    'hint too-many-examples: "input_examples"',
  ],
])("advises once per request on tools with %j", (fields, advice) => {
  expect(found(["a", "b"].map((name) => customTool(name, fields)))).toEqual([advice]);
});
