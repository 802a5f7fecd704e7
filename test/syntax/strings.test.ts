import { expect, test } from "vitest";
import { decodeLiteral } from "../../server/src/syntax/strings";
import { alarms } from "../support/check";

test.each([
  [String.raw`"get\137time"`, "get_time"],
  [String.raw`f"\033[0m"`, "\x1b[0m"],
  [String.raw`"\0\18\8"`, "\x00\x018\\8"],
  [String.raw`r"\137"`, "\\137"],
  [String.raw`rf"{{\d}}"`, "{\\d}"],
])("reads the escapes of %s as Python does", (text, value) => {
  const file = { path: "/a.py", language: "python", text };
  expect(decodeLiteral({ file, start: 0, end: text.length }).value).toBe(value);
});

test.each([
  [String.raw`"get\N{LOW LINE}time"`, 0],
  [String.raw`f"get\N{LOW LINE}time"`, 0],
  [String.raw`r"get\N{LOW LINE}time"`, 1],
])("a tool named %s has %i alarms", (name, count) => {
  const tool = `{"name": ${name}, "description": "Tells the time.", "input_schema": {"type": "object"}}`;
  const text = `import anthropic\nanthropic.Anthropic().messages.create(model="claude-sonnet-4-6", tools=[${tool}])`;
  expect(alarms("py", text)).toHaveLength(count);
});
