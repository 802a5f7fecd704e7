import { describe, expect, test } from "vitest";
import { claudeUseAround } from "../../server/src/analysis/index/claude-use";
import { Names } from "../../server/src/analysis/index/names";
import { languageOfPath } from "../../server/src/syntax/languages";
import { textAt } from "../../server/src/values/source";
import { isWithin } from "../../server/src/values/version";
import { projectOf } from "../support/project";

const inApp = (files) =>
  projectOf(
    Object.fromEntries(
      Object.entries(files).map(([name, text]) => [
        `/app/${name}`,
        typeof text === "string" ? text : JSON.stringify(text),
      ]),
    ),
  );
const fileAt = (name) => ({ path: `/app/${name}`, language: languageOfPath(name) });

describe("an import leads to its file", () => {
  const paths = { compilerOptions: { paths: { "@lib/*": ["src/lib/*"], "@lib/old/*": ["old/*"], cfg: ["src/c.ts"] } } };
  const tools = (manifest) => ({ "packages/t/package.json": { name: "@acme/tools", ...manifest } });
  const npm = { "package.json": { workspaces: ["packages/*"] } };
  test.each([
    ["./a.js", "src/main.ts", "src/a.ts", {}],
    ["..", "src/x/main.ts", "src/index.ts", {}],
    ["@lib/a", "src/main.ts", "src/lib/a/index.ts", { "tsconfig.json": paths }],
    ["@lib/old/a", "src/main.ts", "old/a.ts", { "tsconfig.json": paths, "src/lib/old/a.ts": "" }],
    ["cfg", "web/main.ts", "src/c.ts", { "base.json": paths, "web/tsconfig.json": '// ours\n{"extends": "../base",}' }],
    [
      "cfg",
      "main.ts",
      "src/c.ts",
      { "ts.app.json": paths, "tsconfig.json": { references: [{ path: "./ts.app.json" }] } },
    ],
    ["lib/a", "src/x/main.js", "src/lib/a.js", { "jsconfig.json": { compilerOptions: { baseUrl: "src" } } }],
    ["#a", "src/main.ts", "src/a.ts", { "package.json": { imports: { "#*": "./dist/*.js" } } }],
    ["@/lib/a", "src/app/main.ts", "src/lib/a.ts", {}],
    ["@acme/tools", "web/main.ts", "packages/t/src/all.ts", { ...npm, ...tools({ main: "dist/all.js" }) }],
    [
      "@acme/tools/web",
      "web/main.ts",
      "packages/t/src/w.ts",
      {
        "pnpm-workspace.yaml": "packages:\n  - 'packages/**'",
        ...tools({ exports: { "./web": { import: "./src/w.ts" } } }),
      },
    ],
    ["pkg.tools", "scripts/run.py", "src/pkg/tools.py", {}],
    ["..tools", "pkg/api/run.py", "pkg/tools/__init__.py", {}],
    ["config", "pkg/run.py", "config.py", { "pkg/__init__.py": "", "pkg/config.py": "" }],
    ["services.llm", "backend/api/run.py", "backend/services/llm.py", { "backend/__init__.py": "" }],
  ])("%s from %s is %s", (specifier, importer, target, others) => {
    const { index } = inApp({ [importer]: "", [target]: "", ...others });
    expect(index.resolver.resolve(specifier, fileAt(importer))).toBe(`/app/${target}`);
  });

  test("a library is not the file beside it that has its name", () => {
    const { index } = inApp({ "llm/anthropic.py": "", "llm/main.py": "" });
    expect(index.resolver.resolve("anthropic", fileAt("llm/main.py"))).toBeUndefined();
  });
});

test("the importers of a file follow an edit", () => {
  const project = inApp({ "t.ts": "", "a.ts": 'import "./t";', "b.ts": 'const a = require("./a");', "c.ts": "" });
  expect([...project.index.dependentsOf("/app/t.ts")]).toEqual(["/app/t.ts", "/app/a.ts", "/app/b.ts"]);
  project.open({ ...fileAt("c.ts"), text: 'export * from "./t";' });
  expect(project.index.importersOf("/app/t.ts")).toEqual(["/app/a.ts", "/app/c.ts"]);
  project.close("/app/c.ts");
  expect(project.index.importersOf("/app/t.ts")).toEqual(["/app/a.ts"]);
});

describe("the reads of a variable", () => {
  function readsOfMarked(files) {
    const project = inApp(files);
    const names = new Names(project);
    const { scope } = names
      .outlineOf(`/app/${Object.keys(files)[0]}`)
      .occurrences.find(({ node }) => textAt(node.at) === "42");
    const variable = [...scope.variables.values()].find(({ values }) =>
      values.some(({ node }) => textAt(node.at).includes("42")),
    );
    return names
      .readsOf(variable)
      .map(({ node, parent }) => `${node.at.file.path.slice(5)}: ${textAt((parent?.node ?? node).at)}`);
  }

  test("are found through barrels, other names and namespaces, and not where the name is another's", () => {
    expect(
      readsOfMarked({
        "lib/t.ts": "export const T = [42]; own(T); function f(T) { shadowed(T); }",
        "lib/index.ts": 'export * from "./t"; export { T as U } from "./t";',
        "a.ts": 'import { U as V } from "./lib"; renamed(V);',
        "b.ts": 'import * as lib from "./lib/t"; member(lib.T); other(lib.X); whole(lib);',
        "c.ts": 'import { X } from "./lib"; const T = 1; unrelated(T);',
      }).sort(),
    ).toEqual(["a.ts: renamed(V)", "b.ts: member(lib.T)", "b.ts: whole(lib)", "lib/t.ts: own(T)"]);
  });

  test("are found in Python", () => {
    expect(
      readsOfMarked({
        "pkg/t.py": "def late():\n    return early(T)\nT = [42]",
        "pkg/__init__.py": "from .t import *",
        "a.py": "from pkg import (\n  X,  # one\n  T as U,\n)\nrenamed(U)",
        "b.py": "from pkg import t\ndef f():\n    member(t.T)",
        "c.py": "import pkg.t\ndotted(pkg.t.T)",
        "d.py": "from pkg.t import *\nstarred(T)",
      }).sort(),
    ).toEqual([
      "a.py: renamed(U)",
      "b.py: member(t.T)",
      "c.py: dotted(pkg.t.T)",
      "d.py: starred(T)",
      "pkg/t.py: early(T)",
    ]);
  });

  test("are found for a JSON file", () => {
    expect(readsOfMarked({ "t.json": "[42]", "a.ts": 'import any from "./t.json"; use(any);' })).toEqual([
      "a.ts: use(any)",
    ]);
  });
});

test.each([
  ["import anthropic", true],
  ['Agent("anthropic:claude-opus-5")', true],
  ["# import anthropic\nimport openai", false],
])("a project with %j calls Claude: %s", (text, isInUse) => {
  expect(claudeUseAround(inApp({ "tools.py": "", "llm.py": text }), "/app/tools.py").isInUse).toBe(isInUse);
});

describe("a library's version", () => {
  const wanted = { "package.json": { dependencies: { zod: "^4.0.0" } } };
  test.each([
    [wanted, undefined],
    [{ "package.json": { devDependencies: { zod: "~3.25.1" } } }, false],
    [{ ...wanted, "node_modules/zod/package.json": { version: "4.2.0" } }, true],
    [{ ...wanted, "package-lock.json": { packages: { "node_modules/zod": { version: "4.0.5" } } } }, false],
    [{ ...wanted, "pnpm-lock.yaml": "packages:\n  zod@3.25.0:\n    a: b\n  zod@4.1.0:\n    a: b\n" }, true],
    [{ ...wanted, "yarn.lock": 'zod@^4.0.0:\n  version "4.3.0"\n' }, true],
    [{ "package.json": { dependencies: { zod: "latest" } } }, undefined],
  ])("from %j is at least 4.1: %s", (files, expected) => {
    expect(isWithin(inApp(files).index.versionOf("zod", fileAt("src/a.ts")), ">=4.1.0")).toBe(expected);
  });

  test.each([
    [{ "requirements.txt": "Pydantic_AI[x]==1.2 ; python_version > '3'\n" }, true],
    [{ "requirements.txt": "pydantic-ai-slim==1.2\n# pydantic-ai==1.2\n" }, undefined],
    [{ "pyproject.toml": 'dependencies = ["a", "pydantic-ai>=0.4,<1"]' }, false],
    [{ "pyproject.toml": 'dependencies = ["pydantic-ai>=0.4"]' }, undefined],
    [{ "pyproject.toml": 'dependencies = ["pydantic-ai~=0.4"]' }, false],
    [{ "pyproject.toml": 'pydantic-ai = { version = "^1.3" }' }, true],
    [{ "pyproject.toml": '"pydantic-ai>=0.4"', "uv.lock": 'name = "pydantic-ai"\r\nversion = "1.0.3"' }, true],
    [{ ".venv/lib/python3.12/site-packages/pydantic_ai-0.8.1.dist-info/METADATA": "" }, false],
  ])("from %j is at least 1: %s", (files, expected) => {
    expect(isWithin(inApp(files).index.versionOf("pydantic-ai", fileAt("src/a.py")), ">=1.0.0")).toBe(expected);
  });
});
