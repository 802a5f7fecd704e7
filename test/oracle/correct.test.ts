import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyseFiles, isAlarm } from "./judge";

const folder = new URL("correct/", import.meta.url);

const STEPS = {
  "#": (n) => [`n${n} = len("step ${n}".split())`, `print("step", n${n})`],
  "//": (n) => [`const n${n} = "step ${n}".split(" ").length;`, `console.log("step", n${n});`],
};

/** The comment `unrelated work` stands for enough code that its function is not followed. */
function lengthened(text) {
  return text.replace(/^( *)(#|\/\/) unrelated work$/gm, (_, indent, sign) =>
    Array.from({ length: 17 }, (_, n) => STEPS[sign](n).map((line) => indent + line))
      .flat()
      .join("\n"),
  );
}

test.each(readdirSync(folder))("%s raises no error or warning", (name) => {
  const isProject = !name.includes(".");
  const paths = isProject ? readdirSync(new URL(name, folder)).map((file) => `${name}/${file}`) : [name];
  const { findings, failures } = analyseFiles(
    Object.fromEntries(paths.map((path) => [path, lengthened(readFileSync(new URL(path, folder), "utf8"))])),
  );
  expect(failures).toEqual([]);
  expect(findings.filter(isAlarm)).toEqual([]);
});
