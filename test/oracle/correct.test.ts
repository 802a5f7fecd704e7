import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { analyseFiles, isAlarm } from "./judge";

const folder = new URL("correct/", import.meta.url);

test.each(readdirSync(folder))("%s raises no error or warning", (name) => {
  const isProject = !name.includes(".");
  const paths = isProject ? readdirSync(new URL(name, folder)).map((file) => `${name}/${file}`) : [name];
  const { findings, failures } = analyseFiles(
    Object.fromEntries(paths.map((path) => [path, readFileSync(new URL(path, folder), "utf8")])),
  );
  expect(failures).toEqual([]);
  expect(findings.filter(isAlarm)).toEqual([]);
});
