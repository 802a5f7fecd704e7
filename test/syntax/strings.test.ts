import { expect, test } from "vitest";
import { decodeLiteral } from "../../server/src/syntax/strings";

test.each([
  [String.raw`"get\137time"`, "get_time"],
  [String.raw`f"\033[0m"`, "\x1b[0m"],
  [String.raw`"\0\18\8"`, "\x00\x018\\8"],
  [String.raw`r"\137"`, "\\137"],
])("reads the octal escapes of %s as Python does", (text, value) => {
  const file = { path: "/a.py", language: "python", text };
  expect(decodeLiteral({ file, start: 0, end: text.length }).value).toBe(value);
});
