import { readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { copyDist, folderOf, MISNAMED, toolvet } from "./support";

test("compiled code is kept by the first check, used by the next, and replaced when it is damaged", () => {
  const folder = folderOf({ "a.json": MISNAMED });
  copyDist(folder);
  const run = (...args) => toolvet(folder, args, { command: ["dist/cli.js"] });
  const caches = () => readdirSync(join(folder, "dist")).filter((name) => name.includes(".cache"));

  run("--version");
  expect(caches()).toEqual([]);
  const first = run("check", "a.json");
  expect([first.status, caches().length]).toEqual([1, 1]);

  const cache = join(folder, "dist", caches()[0]);
  const { mtimeMs } = statSync(cache);
  expect(run("check", "a.json")).toEqual(first);
  expect(statSync(cache).mtimeMs).toBe(mtimeMs);

  truncateSync(cache, 1000);
  expect(run("check", "a.json")).toEqual(first);
  expect(statSync(cache).size).toBeGreaterThan(1000);
});
