import { expect, test } from "vitest";
import { insertExamples } from "../../../server/src/features/examples";
import { example } from "../../../server/src/rules/examples";
import { analyse } from "../../support/check";
import { completions } from "../../support/cursor";
import { alarmsOf, closedObject, OPTIONS, TEXT, withProperties } from "./support";

const PROPERTIES = {
  urgent: { type: "boolean" },
  unit: { enum: ["km", "mi"] },
  stops: { type: "array", items: closedObject({ city: TEXT, mode: { enum: ["bus"] } }) },
};

function complete(marked) {
  const tool = withProperties(PROPERTIES, { input_examples: ["HERE"] }, { required: ["unit"] });
  const text = JSON.stringify(example([tool]), null, 2).replace('"HERE"', () => marked);
  return completions("json", text, OPTIONS).map(({ kind, label, edit }) => {
    const replaced = edit.file.text.slice(edit.start, edit.end);
    return `${kind === "field" ? "key" : kind} ${label}${replaced ? ` over ${replaced}` : ""}`;
  });
}

function inserted(tool) {
  const { analysis } = analyse("json", JSON.stringify(example([tool])), OPTIONS);
  return insertExamples(analysis.requests[0].tools[0])?.changes[0].value;
}

test.each([
  ["{$0}", ["key unit", "key urgent", "key stops"]],
  ['{ "unit": "km", "urgent": true, "s$0" }', ['key stops over "s"']],
  ['{ "unit": "km", "urgent": true, "s$0', ['key stops over "s']],
  ['{ "unit": "$0" }', ['value km over ""', 'value mi over ""']],
  ['{ "urgent": $0 }', ["value true", "value false"]],
  ['{ "stops": [{ "city": "Oslo", $0 }] }', ["key mode"]],
  ['{ "stops": [{ "mode": "b$0" }] }', ['value bus over "b"']],
  ['{ "stops": [{ "city": "$0" }] }', []],
  ["{}$0", []],
])("completes %s", (marked, expected) => {
  expect(complete(marked)).toEqual(expected);
});

test("inserts a minimal and a full example that fit the schema", () => {
  const properties = {
    ...PROPERTIES,
    id: { ...TEXT, pattern: "^(ORD|INV)-\\d{4}$" },
    size: { type: "integer", exclusiveMinimum: 10, multipleOf: 5 },
    parent: { $ref: "#" },
  };
  const tool = withProperties(properties, {}, { required: ["id"] });
  const input_examples = inserted(tool);
  expect(input_examples).toEqual([
    { id: "ORD-1111" },
    { id: "ORD-1111", size: 15, urgent: true, unit: "km", stops: [{ city: "string", mode: "bus" }] },
  ]);
  expect(alarmsOf({ ...tool, input_examples })).toEqual([]);
});

test("inserts nothing over existing examples, or where none can be made up", () => {
  expect(inserted(withProperties(PROPERTIES, { input_examples: [{}] }))).toBeUndefined();
  expect(inserted(withProperties({ a: { not: {} } }, {}, { required: ["a"] }))).toBeUndefined();
});
