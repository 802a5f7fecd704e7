import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { BY_EXTENSION, isChecked } from "../../server/src/syntax/languages";

test("pre-commit passes on just the files that Toolvet checks", () => {
  const [{ files }] = parse(readFileSync(".pre-commit-hooks.yaml", "utf8"));
  const names = Object.keys(BY_EXTENSION).map((extension) => `a.${extension}`);
  expect(names.filter((name) => new RegExp(files).test(name))).toEqual(names.filter(isChecked));
});
