import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { findFiles } from "../../server/src/host";
import { folderOf } from "./folder";

const empty = (...names) => Object.fromEntries(names.map((name) => [name, ""]));

function walk(root, roots = [""], options = {}) {
  const found = findFiles(
    roots.map((name) => (name ? `${root}/${name}` : root)),
    options,
  );
  return { ...found, files: found.files.map((path) => path.slice(root.length + 1)) };
}

test("finds files of every language once, sorted, without Markdown or toolvet.json", () => {
  const root = folderOf(empty("b.py", "a/x.ts", "a/y.ipynb", "c.sh", "d.jsonl", "e.md", "f.png", "toolvet.json"));
  expect(walk(root, ["", "a", "b.py"])).toMatchObject({
    files: ["a/x.ts", "a/y.ipynb", "b.py", "c.sh", "d.jsonl"],
    skipped: 0,
    failures: [],
  });
});

describe(".gitignore", () => {
  test("holds at every level, and a nearer one can take a file or folder back", () => {
    const root = folderOf({
      ".gitignore": "\uFEFF*.gen.ts\r\nlib/\r\n/top.ts\r\n",
      "app/.gitignore": "!kept.gen.ts\n!lib/\nlocal.ts\n",
      ...empty("top.ts", "local.ts", "lib/a.ts", "app/top.ts", "app/local.ts", "app/x.gen.ts", "app/kept.gen.ts"),
      ...empty("app/lib/b.ts", "app/lib/c.gen.ts"),
    });
    expect(walk(root).files).toEqual(["app/kept.gen.ts", "app/lib/b.ts", "app/top.ts", "local.ts"]);
  });

  test("holds from above the root, up to the top of the repository", () => {
    const root = folderOf({
      ".gitignore": "outer.ts",
      "repo/.git/HEAD": "",
      "repo/.gitignore": "src/deep/secret.ts",
      ...empty("repo/src/deep/secret.ts", "repo/src/deep/outer.ts"),
    });
    expect(walk(root, ["repo/src/deep"]).files).toEqual(["repo/src/deep/outer.ts"]);
    expect(walk(root).files).toEqual(["repo/src/deep/outer.ts"]);
  });

  test("does not hide what Git tracks", () => {
    const tracked = ["app/local.ts", "lib/deep/kept.py", "old é.gen.ts"];
    const root = folderOf({
      ".gitignore": "lib/\n*.gen.ts\n",
      "app/.gitignore": "local.ts\n",
      ...empty(...tracked, "lib/deep/made.py", "lib/other/made.py", "new.gen.ts"),
    });
    execFileSync("git", ["init", "--quiet"], { cwd: root });
    execFileSync("git", ["add", "--force", ...tracked], { cwd: root });
    expect(walk(root).files).toEqual(tracked);
    expect(walk(root, ["app"]).files).toEqual(["app/local.ts"]);
  });

  test("does not hide what is named", () => {
    const root = folderOf({ ".gitignore": "scratch\nx.ts", ...empty("scratch/a.ts", "x.ts") });
    expect(walk(root, ["scratch", "x.ts"]).files).toEqual(["scratch/a.ts", "x.ts"]);
  });
});

describe("skipping", () => {
  const counted = ["tests/a.py", "src/__tests__/a.ts", "src/a.test.ts", "test_a.py", "conftest.py", "fixtures/a.json"];
  counted.push("cassettes/a.json", "__snapshots__/a.json", "dist/a.js", "vendor/a.py", "a.min.js", "a.d.ts");
  counted.push("package-lock.json", "compiled.js");
  const installed = ["node_modules/a/a.js", "my-env/lib/a.py", ".next/a.js", "anthropic/types/a.py"];
  const kept = [".github/scripts/a.py", "examples/a.py", "src/contest/latest.ts", "src/testing_tool.py"];
  const marks = ["my-env/pyvenv.cfg", "compiled.js.map", "anthropic/_base_client.py", "anthropic/resources/a.txt"];
  const files = empty(...counted, ...installed, ...kept, ...marks);

  test("leaves out tests and others' code, and counts them", () => {
    expect(walk(folderOf(files))).toMatchObject({
      files: kept,
      skipped: counted.length,
      skippedFolders: installed.length,
    });
  });

  test("leaves out nothing when asked", () => {
    const found = walk(folderOf(files), [""], { all: true });
    expect(found.files).toEqual(expect.arrayContaining([...counted, ...installed, ...kept]));
    expect(found).toMatchObject({ skipped: 0, skippedFolders: 0 });
  });

  test("judges from the root that was given, and never a named file", () => {
    expect(walk(folderOf(files), ["tests", "src/a.test.ts"]).files).toEqual(["src/a.test.ts", "tests/a.py"]);
  });
});

test("toolvet.json's ignore holds for named files too, and under --all", () => {
  const root = folderOf({
    "toolvet.json": { ignore: ["old", "*.draft.ts"] },
    ...empty("old/a.ts", "b.draft.ts", "c.ts"),
  });
  expect(walk(root, [""], { all: true })).toMatchObject({ files: ["c.ts"], skipped: 1, skippedFolders: 1 });
  expect(walk(root, ["old/a.ts"])).toMatchObject({ files: [], skipped: 1, failures: [] });
});

test("a wrong toolvet.json is reported even with no file beside it", () => {
  const root = folderOf({ "sub/toolvet.json": { rulez: {} } });
  expect(walk(root).configProblems.map(({ at }) => at.file.path)).toEqual([`${root}/sub/toolvet.json`]);
});

test.skipIf(process.platform === "win32")("links neither loop nor repeat a file", () => {
  const root = folderOf(empty("app/a.ts", "elsewhere/b.ts"));
  const links = {
    loop: ".",
    "self.ts": "self.ts",
    "gone.ts": "nowhere",
    "again.ts": "a.ts",
    "b.ts": "../elsewhere/b.ts",
  };
  for (const [name, target] of Object.entries(links)) symlinkSync(target, `${root}/app/${name}`);
  expect(walk(root, ["app"])).toMatchObject({ files: ["app/a.ts", "app/b.ts"], skipped: 2, failures: [] });
  expect(walk(root, ["app/self.ts"]).failures[0].reason).toMatch(/symbolic links/);
});

test("a named file of another kind fails the run only when nothing else is checked", () => {
  const root = folderOf(empty("notes.txt", "a.ts"));
  expect(walk(root, ["notes.txt", "a.ts"])).toMatchObject({ files: ["a.ts"], skipped: 1, failures: [] });
  expect(walk(root, ["notes.txt"]).failures).toHaveLength(1);
});
