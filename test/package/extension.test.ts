// What a new user meets in the installed extension.
import { existsSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { Validator } from "@cfworker/json-schema";
import picomatch from "picomatch";
import { expect, test } from "vitest";
import manifest from "../../package.json";
import { alarms } from "../support/check";

const read = (file) => readFileSync(file, "utf8");
const linksIn = (file) => [...read(file).matchAll(/\]\(([^)#\s]+)/g)].map(([, target]) => target);
const isShipped = picomatch([...read(".vscodeignore").matchAll(/^!(.+?)\r?$/gm)].map(([, glob]) => glob));

test("the extension's page links to nothing that it cannot load, and names only commands that exist", () => {
  expect(linksIn("media/extension-page.md").filter((target) => !target.startsWith("https:"))).toEqual([]);
  const named = [...read("media/extension-page.md").matchAll(/\*\*Toolvet: (.+?)\*\*/g)].map(([, title]) => title);
  expect(named).toContain("Open Manual");
  expect(manifest.contributes.commands.map(({ title }) => title)).toEqual(expect.arrayContaining(named));
});

test("the manual is shipped with all that it links to", () => {
  const pages = new Set(["docs/README.md"]);
  for (const page of pages) {
    expect([page, existsSync(page) && isShipped(page)]).toEqual([page, true]);
    for (const target of page.endsWith(".md") ? linksIn(page) : [])
      if (!target.startsWith("https:")) pages.add(posix.join(posix.dirname(page), target));
  }
  expect(pages).toContain("docs/rules.md");
});

test("the walkthrough's first button opens a sample with one error", () => {
  expect(manifest.contributes.walkthroughs[0].steps[0].description).toContain("(command:toolvet.openSample)");
  expect(isShipped("media/sample.py")).toBe(true);
  expect(alarms("py", read("media/sample.py"))).toEqual(['error unsupported-model: "computer_20251124"']);
});

test("the editor's schema for toolvet.json completes, and leaves mistakes to the server", () => {
  const { url } = manifest.contributes.jsonValidation.find(({ fileMatch }) => fileMatch === "toolvet.json");
  const schema = JSON.parse(read(url));
  expect(isShipped(posix.normalize(url))).toBe(true);
  expect(schema.properties.rules.properties["legacy-tool"].examples).toContain("off");
  expect(new Validator(schema, "7").validate({ modle: 1, rules: { "legacy-tool": "warn" }, models: 1 }).valid).toBe(
    true,
  );
  expect(read("docs/configuration.md")).not.toContain('"$schema"');
});
