// What the editor shows stays true as folders, settings and configuration change.
import { renameSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { applied, call, IMPORTER, MISNAMED, startServer, TOOLSET, WATCHING } from "./client";

const UNKNOWN_MODEL = call("pick()", TOOLSET);
const ASKING = { workspace: { configuration: true, workspaceFolders: true } };
const [CREATED, CHANGED, DELETED] = [1, 2, 3];

function tellOfDisk(server, ...changes) {
  const events = changes.map(([name, type]) => ({ uri: server.uriOf(name), type }));
  return server.notify("workspace/didChangeWatchedFiles", { changes: events });
}

describe("the first command waits for each folder's settings", () => {
  const start = (text) =>
    startServer({
      files: { "old/a.ts": text, "new/a.ts": text },
      folders: ["old", "new"],
      capabilities: ASKING,
      settings: (scope) => sleep(100, { models: [scope.endsWith("/old") ? "claude-sonnet-4-6" : "claude-opus-5"] }),
    });

  test("Check Workspace", async () => {
    const server = await start(UNKNOWN_MODEL);
    expect(await server.request("toolvet/checkWorkspace", {})).toEqual({ files: 2, findings: 1, failures: [] });
    expect(await server.rules("old/a.ts")).toEqual(["unsupported-model"]);
  });

  test("Migrate", async () => {
    const server = await start(call("pick()", '{ type: "computer_20251124", name: "computer" }'));
    const migrate = () => server.request("toolvet/migrate", { model: "claude-opus-5-6" });
    const first = await migrate();
    expect(first.files.length + first.notes.length).toBeGreaterThan(0);
    expect(await migrate()).toEqual(first);
  });
});

test.each([
  ["claude-opus-56", "Did you mean claude-opus-5-6?", ["unsupported-model"]],
  ["claude-opus-7", "newer than our data", []],
])("the setting %s gets a message, and masks toolvet.json only if it may be real", async (id, message, rules) => {
  const server = await startServer({
    files: { "toolvet.json": '{ "model": "claude-sonnet-4-6" }' },
    capabilities: ASKING,
    settings: () => ({ models: [id] }),
  });
  expect((await server.next("window/showMessage")).message).toContain(message);
  await server.open("a.ts", "typescript", UNKNOWN_MODEL);
  expect(await server.rules("a.ts")).toEqual(rules);
  expect((await server.next("toolvet/status", "a.ts")).failure).toContain(id);
});

describe("after a workspace check", () => {
  async function checked(files, options = {}) {
    const server = await startServer({ files, capabilities: WATCHING, ...options });
    await server.request("toolvet/checkWorkspace", {});
    return server;
  }

  test("a renamed folder takes its findings along, and a deleted one takes them away", async () => {
    const server = await checked({ "a/x.ts": MISNAMED, "a/toolvet.json": '{ "rule": 1 }' });
    expect(await server.rules("a/x.ts")).toEqual(["wrong-tool-name"]);
    expect(await server.rules("a/toolvet.json")).toEqual(["invalid-config"]);
    renameSync(server.pathOf("a"), server.pathOf("b"));
    await tellOfDisk(server, ["a", DELETED], ["b", CREATED]);
    expect([await server.rules("a/x.ts"), await server.rules("a/toolvet.json")]).toEqual([[], []]);
    expect(await server.rules("b/x.ts")).toEqual(["wrong-tool-name"]);
    rmSync(server.pathOf("b"), { recursive: true });
    await tellOfDisk(server, ["b", DELETED]);
    expect(await server.rules("b/x.ts")).toEqual([]);
  });

  test("a folder that leaves the workspace loses its findings", async () => {
    const files = { "a/x.ts": MISNAMED, "b/x.ts": "" };
    const server = await checked(files, { folders: ["a", "b"], capabilities: ASKING, settings: () => ({}) });
    expect(await server.rules("a/x.ts")).toEqual(["wrong-tool-name"]);
    const event = { added: [], removed: [{ uri: server.uriOf("a"), name: "a" }] };
    await server.notify("workspace/didChangeWorkspaceFolders", { event });
    expect(await server.rules("a/x.ts")).toEqual([]);
  });

  test("a closed file that was clean is checked again when it changes", async () => {
    const server = await checked({ "x.ts": "" });
    server.write("x.ts", MISNAMED);
    await tellOfDisk(server, ["x.ts", CHANGED]);
    expect(await server.rules("x.ts")).toEqual(["wrong-tool-name"]);
  });
});

test("an importer loses its error with the folder that it imports from", async () => {
  const files = { "lib/model.ts": 'export const MODEL = "claude-sonnet-4-6";' };
  const server = await startServer({ files, capabilities: WATCHING });
  await server.open("main.ts", "typescript", IMPORTER.replace("./model", "./lib/model"));
  expect(await server.rules("main.ts")).toEqual(["unsupported-model"]);
  rmSync(server.pathOf("lib"), { recursive: true });
  await tellOfDisk(server, ["lib", DELETED]);
  expect(await server.rules("main.ts")).toEqual([]);
});

test("an ignored file says so, in its status and in place of its lenses", async () => {
  const server = await startServer({ files: { "toolvet.json": '{ "ignore": ["old"] }' } });
  await server.open("old/a.ts", "typescript", MISNAMED);
  expect(await server.rules("old/a.ts")).toEqual([]);
  expect(await server.next("toolvet/status", "old/a.ts")).toMatchObject({ isIgnored: true });
  const lenses = await server.request("textDocument/codeLens", server.at("old/a.ts"));
  expect(lenses.map(({ command }) => command.title)).toEqual(["Not checked: ignored by toolvet.json"]);
});

test("an untitled file follows the workspace's toolvet.json", async () => {
  const server = await startServer({ files: { "toolvet.json": '{ "model": "claude-sonnet-4-6", "ignore": ["*"] }' } });
  await server.open("untitled:Untitled-1", "typescript", UNKNOWN_MODEL);
  expect(await server.rules("untitled:Untitled-1")).toEqual(["unsupported-model"]);
});

test.each([
  ["none", undefined],
  ["an empty one", "{}"],
  ["one with comments", '{\r\n\t// why\r\n\t"overrides": [{ "files": ["x"], "betas": [] },],\r\n}'],
])("a finding in JSON is silenced through toolvet.json, where there is %s", async (_, config) => {
  const text = '{ "model": "claude-opus-5", "max_tokens": 9, "tools": [{ "type": "bash_20250124", "name": "sh" }] }';
  const [name, other] = ["app/(a)/[id].json", "app/(a)/i.json"];
  const server = await startServer({
    files: { [name]: text, [other]: text, ...(config && { "toolvet.json": config }) },
    capabilities: {
      workspace: { ...WATCHING.workspace, workspaceEdit: { documentChanges: true, resourceOperations: ["create"] } },
    },
  });
  await server.open(name, "json");
  const { diagnostics } = await server.next("textDocument/publishDiagnostics", name);
  const params = { ...server.at(name), range: diagnostics[0].range, context: { diagnostics } };
  const actions = await server.request("textDocument/codeAction", params);
  const changes = actions.find(({ title }) => title.startsWith("Ignore wrong-tool-name")).edit.documentChanges;
  expect(changes.map(({ kind }) => kind)).toEqual(config ? [undefined] : ["create", undefined]);
  const after = applied(config ?? "", changes.at(-1).edits);
  expect(after.includes("// why")).toBe(config?.includes("// why") ?? false);
  server.write("toolvet.json", after);
  await tellOfDisk(server, ["toolvet.json", CHANGED]);
  expect(await server.rules(name)).toEqual([]);
  await server.open(other, "json");
  expect(await server.rules(other)).toEqual(["wrong-tool-name"]);
});
