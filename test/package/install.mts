// Installs the package outside the checkout, in both ways that people get it, and uses it there.
import assert from "node:assert/strict";
import { execSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import os from "node:os";
import path from "node:path";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { binOf, ROOT } from "../../scripts/lib/project.mjs";
import { snapshot } from "./snapshot.mjs";

const SAMPLES = ["request.ipynb", "request.json", "request.py", "request.sh", "request.ts"];
const CALL = `checkRequest({ body: {
  model: "claude-opus-5-6",
  max_tokens: 1024,
  tools: [{ type: "text_editor_20250728", name: "editor" }],
  messages: [{ role: "user", content: "Hello" }],
} })`;

const scratch = mkdtempSync(path.join(os.tmpdir(), "toolvet-"));
after(() => rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

function npm(command: string, cwd: string): string {
  return execSync(`npm ${command}`, { cwd, encoding: "utf8", stdio: "pipe" });
}

function packedArchive(): string {
  const [{ filename }] = JSON.parse(npm(`pack --json --pack-destination "${scratch}"`, ROOT));
  return path.join(scratch, filename);
}

function gitUrl(): string {
  return `git+${pathToFileURL(snapshot(scratch))}`;
}

for (const [name, source] of Object.entries({ "npm pack": packedArchive, "a git URL": gitUrl })) {
  describe(`installed from ${name}`, () => {
    const project = path.join(scratch, source.name);
    const node = (...args: string[]) => spawnSync(process.execPath, args, { cwd: project, encoding: "utf8" });

    before(() => {
      mkdirSync(project);
      writeFileSync(path.join(project, "package.json"), '{ "private": true }');
      for (const file of SAMPLES) cpSync(path.join(ROOT, "test/editor/workspace", file), path.join(project, file));
      npm(`install --no-audit --no-fund "${source()}"`, project);
    });

    test("it brings no other package and no sources", () => {
      const packages = readdirSync(path.join(project, "node_modules")).filter((entry) => !entry.startsWith("."));
      assert.deepEqual(packages, ["toolvet"]);
      const folders = readdirSync(path.join(project, "node_modules/toolvet"), { withFileTypes: true })
        .filter((entry) => entry.isDirectory())
        .map((entry) => entry.name);
      assert.deepEqual(folders.sort(), ["dist", "schemas"]);
    });

    test("toolvet check finds the mistake in every language", () => {
      const command = `${path.join("node_modules", ".bin", "toolvet")} check --format json ${SAMPLES.join(" ")}`;
      const { status, stdout, stderr } = spawnSync(command, { cwd: project, shell: true, encoding: "utf8" });
      assert.equal(status, 1, stderr);
      const findings: { file: string; rule: string }[] = JSON.parse(stdout).findings;
      const files = findings.filter(({ rule }) => rule === "wrong-tool-name").map(({ file }) => path.basename(file));
      assert.deepEqual(files.sort(), SAMPLES);
    });

    for (const [type, load] of Object.entries({
      module: 'import { checkRequest } from "toolvet";',
      commonjs: 'const { checkRequest } = require("toolvet");',
    })) {
      test(`checkRequest works from ${type} code`, () => {
        const program = `${load} console.log(JSON.stringify(${CALL}));`;
        const { stdout, stderr } = node(`--input-type=${type}`, "--eval", program);
        assert.match(stdout, /"wrong-tool-name"/, stderr);
      });
    }

    test("checkRequest is typed for both", () => {
      const program = `import { checkRequest } from "toolvet";\n${CALL};\n// @ts-expect-error\ncheckRequest(1);\n`;
      const files = ["typed.mts", "typed.cts"];
      for (const file of files) writeFileSync(path.join(project, file), program);
      const { status, stdout } = node(
        binOf("typescript", "tsc"),
        "--noEmit",
        "--strict",
        "--module",
        "node16",
        ...files,
      );
      assert.equal(status, 0, stdout);
    });
  });
}
