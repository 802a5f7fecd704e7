import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { fixAll } from "../server/src/analysis/fixes";
import { outermost } from "../server/src/values/source";
import { alarms, analyse } from "./support/check";

const folder = new URL("./cases/", import.meta.url);

/** Their remedy is a decision of the author's, not an edit. */
const NOT_MECHANICAL = new Set([
  "container-not-passed-back",
  "first-tool-use-only",
  "history-slice-orphans-result",
  "stream-parses-each-fragment",
  "mcp-root-oneof",
  "schema-top-level-anyof",
  "web-search-on-bedrock",
]);

describe.each(readdirSync(folder))("%s", (name) => {
  const read = (file) => readFileSync(new URL(`${name}/${file}`, folder), "utf8");
  const extension = readdirSync(new URL(name, folder))
    .find((file) => file.startsWith("bad."))
    .slice(4);
  const bad = read(`bad.${extension}`);
  const { lines: mistaken, dependencies, rule } = JSON.parse(read("case.json"));
  const options = dependencies ? { files: { "package.json": JSON.stringify({ dependencies }) } } : {};

  test("the mistake is caught within its lines", () => {
    const [first, last] = mistaken;
    const lines = analyse(extension, bad, options)
      .analysis.findings.filter(({ severity }) => severity === "error" || severity === "warning")
      .map(({ at }) => bad.slice(0, outermost(at).start).split("\n").length);
    expect(lines).toHaveLength(1);
    expect(lines[0]).toBeGreaterThanOrEqual(first);
    expect(lines[0]).toBeLessThanOrEqual(last);
  });

  test("the finding names its rule", () => {
    expect(alarms(extension, bad, options)).toEqual([expect.stringContaining(` ${rule}:`)]);
  });

  test("the corrected file raises no error or warning", () => {
    expect(alarms(extension, read(`good.${extension}`), options)).toEqual([]);
  });

  if (NOT_MECHANICAL.has(name)) return;
  test("its fixes give a clean file", () => {
    const { project, path } = analyse(extension, bad, options);
    const [change] = fixAll(project, path, { unsafe: true }).changes();
    expect(alarms(extension, change.after, options)).toEqual([]);
  });
});
