import { execFile } from "node:child_process";
import { once } from "node:events";
import { chmodSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { COMMAND, folderOf } from "../cli/support";
import { describeWithPython, PYTHON } from "../support/python";

const DOCS = readFileSync(new URL("../../docs/ci.md", import.meta.url), "utf8");
const [, RECIPE] = /```python\r?\n([\s\S]*?)```/.exec(DOCS);

const TESTS = `
import asyncio
import anthropic

TOOLS = [{"type": "advisor_20260301", "name": "advisor", "model": "claude-opus-5"}]
PARAMS = dict(model="claude-sonnet-5", max_tokens=64, tools=TOOLS, messages=[{"role": "user", "content": "Hé"}])
client = anthropic.Anthropic()

def test_correct():
    client.models.list()
    client.beta.messages.create(**PARAMS, betas=["advisor-tool-2026-03-01"])

def test_sync():
    client.beta.messages.create(**PARAMS)

def test_async():
    asyncio.run(anthropic.AsyncAnthropic().beta.messages.create(**PARAMS))
`;

describeWithPython("the pytest recipe in the docs", ["anthropic", "pytest"], () => {
  test("fails just the tests in which the real SDK sends a mistake to a stub", async () => {
    const stub = createServer((_, response) => {
      response.setHeader("content-type", "application/json").end('{"data": [], "content": []}');
    }).listen(0, "127.0.0.1");
    onTestFinished(() => stub.close());
    await once(stub, "listening");

    const words = [process.execPath, ...COMMAND].map((word) => `'${word}'`).join(" ");
    const cwd = folderOf({
      "conftest.py": RECIPE,
      "test_app.py": TESTS,
      "bin/toolvet": `#!/bin/sh\nexec ${words} "$@"\n`,
    });
    chmodSync(`${cwd}/bin/toolvet`, 0o755);
    const env = {
      PATH: `${cwd}/bin${delimiter}${process.env.PATH}`,
      ANTHROPIC_BASE_URL: `http://127.0.0.1:${stub.address().port}`,
      ANTHROPIC_API_KEY: "test",
    };
    const { stdout } = await promisify(execFile)(PYTHON, ["-m", "pytest", "-q"], { cwd, env }).catch((error) => error);

    expect(stdout.match(/(?<=^ERROR test_app\.py::)\w+/gm)).toEqual(["test_sync", "test_async"]);
    expect(stdout).toMatch(/requests\.jsonl:1:\d+.*missing-beta/);
    expect(stdout).toContain("3 passed, 2 errors");
  });
});
