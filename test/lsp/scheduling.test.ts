import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { applied, call, IMPORTER, MISNAMED, startServer, TOOLSET } from "./client";

const FILLER = Array.from({ length: 4000 }, (_, index) => `const value${index} = { key: [${index}] };\n`).join("");

test("edits that wait in a queue are checked once, and questions on the older texts are dropped", async () => {
  const server = await startServer();
  await server.open("a.ts", "typescript", MISNAMED);
  await server.rules("a.ts");
  const lenses = [];
  await server.inOneWrite(async () => {
    for (let edit = 0; edit < 40; edit++) {
      const sent = server.change("a.ts", { text: `${MISNAMED}// ${edit}` });
      lenses.push(server.request("textDocument/codeLens", server.at("a.ts")));
      await sent;
    }
  });
  expect((await server.next("textDocument/publishDiagnostics", "a.ts")).version).toBe(41);
  expect((await Promise.all(lenses)).map(Boolean)).toEqual([...Array(39).fill(false), true]);
});

test("a small file is answered before a large one that was opened first", async () => {
  const server = await startServer();
  await server.open("small.ts", "typescript", MISNAMED);
  await server.rules("small.ts");
  await server.open("large.ts", "typescript", MISNAMED + FILLER);
  const order = [];
  const hover = (name) => server.request("textDocument/hover", server.at(name, 1, 50)).then(() => order.push(name));
  const answers = [];
  await server.inOneWrite(async () => answers.push(hover("large.ts"), hover("small.ts")));
  await Promise.all(answers);
  expect(order).toEqual(["small.ts", "large.ts"]);
});

test.each([
  ["slow", 1000, true],
  ["quick", 0, false],
])("a small file whose checks are %s by the server's clock: is a worker started?", async (_, tick, isStarted) => {
  const server = await startServer({
    preload: `let now = 0;
performance.now = () => (now += ${tick});
if (!require("node:worker_threads").isMainThread) require("node:fs").writeFileSync(__dirname + "/worker", "");`,
  });
  await server.open("a.ts", "typescript", MISNAMED);
  expect(await server.rules("a.ts")).toEqual(["wrong-tool-name"]);
  for (const name of ["bash", "sh", "bash"]) {
    await server.change("a.ts", { text: MISNAMED.replace("shell", name) });
    expect(await server.rules("a.ts")).toEqual(name === "bash" ? [] : ["wrong-tool-name"]);
  }
  expect(existsSync(server.pathOf("worker"))).toBe(isStarted);
});

test("a large file is served like any other: settings, unsaved imports, edits and fixes", async () => {
  const server = await startServer({
    files: { "model.ts": 'export const MODEL = "claude-opus-5";', "closed.ts": call("pick()", TOOLSET) + FILLER },
    capabilities: { workspace: { configuration: true } },
    settings: () => ({ models: ["claude-sonnet-4-6"] }),
  });
  await server.open("large.ts", "typescript", IMPORTER + FILLER);
  expect(await server.rules("large.ts")).toEqual([]);
  await server.open("model.ts", "typescript", 'export const MODEL = "claude-sonnet-4-6";');
  expect(await server.rules("large.ts")).toEqual(["unsupported-model"]);

  await server.change("large.ts", { text: MISNAMED + FILLER });
  const { diagnostics } = await server.next("textDocument/publishDiagnostics", "large.ts");
  const params = {
    ...server.at("large.ts"),
    range: diagnostics[0].range,
    context: { diagnostics, only: ["quickfix"] },
  };
  const [fix] = await server.request("textDocument/codeAction", params);
  expect(applied(MISNAMED, fix.edit.changes[server.uriOf("large.ts")])).toContain('name: "bash"');

  await server.request("toolvet/checkWorkspace", {});
  expect(await server.rules("closed.ts")).toEqual(["unsupported-model"]);
});
