import { once } from "node:events";
import { describe, expect, test } from "vitest";
import { CancellationTokenSource } from "vscode-languageserver/node";
import { applied, call, IMPORTER, MISNAMED, startServer, TOOLSET, WATCHING } from "./client";

async function diagnosticsAfterOpening(server, name, languageId, text) {
  await server.open(name, languageId, text);
  return (await server.next("textDocument/publishDiagnostics", name)).diagnostics;
}

describe("a client with no capabilities and no settings", () => {
  test("gets diagnostics pushed, and a quick fix with its edit inline", async () => {
    const server = await startServer();
    const [diagnostic] = await diagnosticsAfterOpening(server, "untitled:Untitled-1", "typescript", MISNAMED);
    expect(diagnostic).toMatchObject({ source: "toolvet", code: "wrong-tool-name", severity: 1 });
    expect(diagnostic.codeDescription.href).toMatch(/^https:\/\/platform\.claude\.com/);
    const uri = "untitled:Untitled-1";
    const [fix] = await server.request("textDocument/codeAction", {
      textDocument: { uri },
      range: diagnostic.range,
      context: { diagnostics: [] },
    });
    expect(applied(MISNAMED, fix.edit.changes[uri])).toBe(MISNAMED.replace('"shell"', '"bash"'));
    await server.change(uri, { range: fix.edit.changes[uri][0].range, text: "bash" });
    expect(await server.rules(uri)).toEqual([]);
  });

  test("gets completions without snippet syntax, a hover and lenses", async () => {
    const server = await startServer();
    const text =
      '{"model": "claude-opus-4-7", "max_tokens": 9, "tools": [{"type": "bash_20250124", "name": "bash"},\n{"type": ""}]}';
    await server.open("a.json", "json", text);
    const items = await server.request("textDocument/completion", server.at("a.json", 1, 10));
    const after = applied(text, [items.find(({ label }) => label === "computer_20251124").textEdit]);
    expect(JSON.parse(after).tools[1]).toMatchObject({ name: "computer", display_width_px: expect.any(Number) });
    expect((await server.request("textDocument/hover", server.at("a.json", 0, 70))).contents.value).toContain(
      "Opus 4.7",
    );
    const lenses = await server.request("textDocument/codeLens", server.at("a.json", 0, 0));
    expect(lenses.map(({ command }) => command.title).join()).toMatch(/current models.*tokens/);
  });

  test("sees a saved toolvet.json take effect", async () => {
    const server = await startServer();
    await diagnosticsAfterOpening(server, "a.ts", "typescript", MISNAMED);
    server.write("toolvet.json", '{ "rules": { "wrong-tool-name": "off" } }');
    await server.notify("textDocument/didSave", server.at("a.ts", 0, 0));
    expect(await server.rules("a.ts")).toEqual([]);
  });

  test("ends the server with exit", async () => {
    const server = await startServer();
    await server.request("shutdown");
    await server.notify("exit");
    expect((await once(server.child, "exit"))[0]).toBe(0);
  });
});

test("a client that pulls is answered", async () => {
  const server = await startServer({ capabilities: { textDocument: { diagnostic: {} } } });
  expect(server.capabilities.diagnosticProvider.interFileDependencies).toBe(true);
  await server.open("a.ts", "typescript", MISNAMED);
  expect(
    (await server.request("textDocument/diagnostic", server.at("a.ts", 0, 0))).items.map(({ code }) => code),
  ).toEqual(["wrong-tool-name"]);
});

test("snippets have tab stops where the client takes them", async () => {
  const server = await startServer({
    capabilities: { textDocument: { completion: { completionItem: { snippetSupport: true } } } },
  });
  await server.open("a.claude-tools.json", "json", "[]");
  const items = await server.request("textDocument/completion", server.at("a.claude-tools.json", 0, 1));
  expect(items.find(({ label }) => label === "mcp_toolset").textEdit.newText).toMatch(
    /"mcp_server_name": "\$\{1:[\w-]+\}" \\\}$/,
  );
});

test("edits carry the version that they were made for, and an unsafe one says what else must change", async () => {
  const server = await startServer({ capabilities: { workspace: { workspaceEdit: { documentChanges: true } } } });
  await diagnosticsAfterOpening(server, "a.ts", "typescript", MISNAMED);
  await server.change("a.ts", {
    text: call('"claude-opus-5"', '{ type: "text_editor_20250124", name: "str_replace_editor" }'),
  });
  const { diagnostics, version } = await server.next("textDocument/publishDiagnostics", "a.ts");
  const [fix] = await server.request("textDocument/codeAction", {
    ...server.at("a.ts"),
    range: diagnostics[0].range,
    context: { diagnostics },
  });
  expect([version, fix.edit.documentChanges[0].textDocument.version]).toEqual([2, 2]);
  expect(fix.title).toBe("Use text_editor_20250728 (needs review)");
  await server.request("workspace/executeCommand", fix.command);
  expect((await server.next("window/showMessage")).message).toMatch(/undo_edit.*prompt cache/);
});

test("fix-all applies the safe fixes only", async () => {
  const server = await startServer();
  const text = call(
    '"claude-opus-5"',
    '{ type: "bash_20250124" }, { type: "memory_20250818" }, { type: "text_editor_20250124", name: "str_replace_editor" }',
  ).replaceAll("\n", "\r\n");
  const [{ range }] = await diagnosticsAfterOpening(server, "a.ts", "typescript", text);
  const actions = await server.request("textDocument/codeAction", {
    ...server.at("a.ts"),
    range,
    context: { diagnostics: [], only: ["source.fixAll"] },
  });
  expect(actions.map(({ kind }) => kind)).toEqual(["source.fixAll.toolvet"]);
  expect(applied(text, actions[0].edit.changes[server.uriOf("a.ts")])).toBe(
    text.replace('0124" }', '0124", name: "bash" }').replace('0818" }', '0818", name: "memory" }'),
  );
});

describe("an importer is checked again", () => {
  const files = { "main.ts": IMPORTER, "model.ts": 'export const MODEL = "claude-opus-5";' };

  test("on an unsaved edit of what it imports, and when that is closed unsaved", async () => {
    const server = await startServer({ files });
    expect(await diagnosticsAfterOpening(server, "main.ts", "typescript")).toEqual([]);
    await server.open("model.ts", "typescript", 'export const MODEL = "claude-sonnet-4-6";');
    const { diagnostics } = await server.next("textDocument/publishDiagnostics", "main.ts");
    expect(diagnostics[0].relatedInformation[0].location.uri).toBe(server.uriOf("model.ts"));
    await server.notify("textDocument/didClose", server.at("model.ts"));
    expect(await server.rules("main.ts")).toEqual([]);
  });

  test("when that changes on disk", async () => {
    const server = await startServer({ files, capabilities: WATCHING });
    await diagnosticsAfterOpening(server, "main.ts", "typescript");
    server.write("model.ts", 'export const MODEL = "claude-sonnet-4-6";');
    await server.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: server.uriOf("model.ts"), type: 2 }] });
    expect(await server.rules("main.ts")).toEqual(["unsupported-model"]);
  });
});

test("a wrong toolvet.json is shown at its line and in the status, and reloaded when it changes", async () => {
  const server = await startServer({
    files: { "toolvet.json": '{\n  "modle": "claude-sonnet-4-6"\n}' },
    capabilities: WATCHING,
  });
  expect(await diagnosticsAfterOpening(server, "a.ts", "typescript", call("pick()", TOOLSET))).toEqual([]);
  expect((await server.next("textDocument/publishDiagnostics", "toolvet.json")).diagnostics[0].range.start.line).toBe(
    1,
  );
  expect(await server.next("toolvet/status", "a.ts")).toMatchObject({
    requests: 1,
    modelsUnknown: 1,
    failure: expect.stringContaining("line 2"),
  });
  server.write("toolvet.json", '{ "model": "claude-sonnet-4-6" }');
  await server.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: server.uriOf("toolvet.json"), type: 2 }] });
  expect(await server.rules("a.ts")).toEqual(["unsupported-model"]);
  expect(await server.rules("toolvet.json")).toEqual([]);
});

test("each folder of a multi-root workspace has its own settings, and the workspace check covers them all", async () => {
  const text = call("pick()", TOOLSET);
  const server = await startServer({
    files: {
      "old/a.ts": text,
      "new/a.ts": text,
      "new/b.ts": MISNAMED,
      "new/c.json": `{"claude-opus-5": ${"[".repeat(5000)}`,
    },
    folders: ["old", "new"],
    capabilities: { workspace: { configuration: true } },
    settings: (scope) => ({ models: [scope.endsWith("/old") ? "claude-sonnet-4-6" : "claude-opus-5"] }),
  });
  expect(await diagnosticsAfterOpening(server, "new/a.ts", "typescript")).toEqual([]);
  expect(await server.request("toolvet/checkWorkspace", {})).toEqual({
    files: 4,
    findings: 2,
    failures: [expect.stringMatching(/c\.json: .*400 levels/)],
  });
  expect(await server.rules("old/a.ts")).toEqual(["unsupported-model"]);
  expect(await server.rules("new/b.ts")).toEqual(["wrong-tool-name"]);
  expect(await server.rules("new/c.json")).toEqual(["check-failed"]);
});

test("the workspace check reports progress", async () => {
  const server = await startServer({ files: { "a.ts": MISNAMED } });
  await server.request("toolvet/checkWorkspace", { workDoneToken: "job" });
  expect(await server.next("$/progress")).toMatchObject({ token: "job", value: { kind: "begin", cancellable: true } });
});

test("the workspace check can be cancelled once it has been taken up", async () => {
  const { promise, resolve } = deferred();
  const capabilities = { workspace: { configuration: true } };
  const server = await startServer({ files: { "a.ts": MISNAMED }, capabilities, settings: () => promise });
  const source = new CancellationTokenSource();
  const check = server.request("toolvet/checkWorkspace", {}, source.token);
  await server.request("workspace/executeCommand", { command: "toolvet.tellCaveat" });
  source.cancel();
  resolve({});
  await expect(check).rejects.toThrow("Cancelled");
});

test("a migration's edits span files, open or not", async () => {
  const old = '{ type: "computer_20251124", name: "computer", display_width_px: 1, display_height_px: 1 }';
  const files = {
    "main.ts": `import { MODEL } from "./model";\n${call('MODEL, betas: ["computer-use-2025-11-24"]', old)}`,
    "model.ts": 'export const MODEL = "claude-sonnet-4-6";\n',
  };
  const server = await startServer({ files });
  await server.open("main.ts", "typescript");
  const plan = await server.request("toolvet/migrate", { model: "claude-opus-5-6" });
  const [main, model] = Object.keys(files).map((name) => plan.files.find(({ uri }) => uri === server.uriOf(name)));
  expect([main.version, model.version]).toEqual([1, null]);
  expect(applied(files["model.ts"], model.edits)).toContain('"claude-opus-5-6"');
  expect(applied(files["main.ts"], main.edits)).toContain("computer_toolset_20260801");
  expect(plan.notes.length).toBeGreaterThan(0);
});

test("a migration moves the chosen models, and its notes follow the edits that were really made", async () => {
  const editor = '{ type: "text_editor_20250124", name: "str_replace_editor" }';
  const files = {
    "main.ts": `import { MODEL } from "./model";\n${call("MODEL", editor)}`,
    "model.ts": 'export const MODEL = "claude-3-7-sonnet-latest";\n',
    "light.ts": call('"claude-haiku-4-5"', ""),
  };
  const server = await startServer({ files });
  const plan = await server.request("toolvet/migrate", {
    model: "claude-opus-5-6",
    from: ["claude-3-7-sonnet-latest"],
  });
  expect(plan.models.map(({ label }) => label).sort()).toEqual(["Claude Haiku 4.5", "Claude Sonnet 3.7"]);
  expect(plan.files.map(({ uri }) => uri).sort()).toEqual(["main.ts", "model.ts"].map((name) => server.uriOf(name)));
  const todos = (notes) => notes.filter(({ heading }) => heading === "To do").map(({ message }) => message);
  expect(todos(plan.notes)).toEqual([expect.stringContaining("handler")]);

  const toolLeftOut = [{ uri: server.uriOf("main.ts"), text: files["main.ts"] }];
  const notes = await server.request("toolvet/migrationNotes", { files: toolLeftOut });
  expect(todos(notes)).toEqual([expect.stringMatching(/text_editor_20250124.*refuse/)]);
});

test("a notebook's names carry across cells, and a finding is shown and fixed in its cell", async () => {
  const server = await startServer();
  const texts = [
    '%pip install anthropic\nMODEL = "claude-haiku-4-5"',
    'client.messages.create(model=MODEL, tools=[{"type": "web_search_20260209", "name": "web_search"}])',
  ];
  const cells = texts.map((text, index) => ({
    uri: `vscode-notebook-cell:/a.ipynb#${index}`,
    languageId: "python",
    version: 1,
    text,
  }));
  await server.notify("notebookDocument/didOpen", {
    notebookDocument: {
      uri: server.uriOf("a.ipynb"),
      notebookType: "jupyter-notebook",
      version: 1,
      cells: cells.map(({ uri }) => ({ kind: 2, document: uri })),
    },
    cellTextDocuments: cells,
  });
  const { uri } = cells[1];
  const { diagnostics } = await server.next("textDocument/publishDiagnostics", uri);
  expect(diagnostics[0].relatedInformation[0].location).toMatchObject({
    uri: cells[0].uri,
    range: { start: { line: 1 } },
  });
  const [fix] = await server.request("textDocument/codeAction", {
    textDocument: { uri },
    range: diagnostics[0].range,
    context: { diagnostics },
  });
  expect(applied(texts[1], fix.edit.changes[uri])).toContain('"web_search", "allowed_callers": ["direct"]}');
  expect(await server.request("textDocument/completion", server.at(uri, 0, 56))).toHaveLength(30);
});

test("a drive letter's case and escaping do not matter, and each document keeps the editor's spelling", async () => {
  const server = await startServer();
  const [main, model] = ["file:///c%3A/my%20app/main.ts", "file:///C:/my%20app/model.ts"];
  await server.open(model, "typescript", 'export const MODEL = "claude-sonnet-4-6";');
  const [diagnostic] = await diagnosticsAfterOpening(server, main, "typescript", IMPORTER);
  expect(diagnostic.relatedInformation[0].location.uri).toBe(model);
  expect(await server.request("textDocument/hover", server.at("file:///c:/my%20app/model.ts", 0, 25))).not.toBeNull();
});

test("a lens that is asked for before the settings arrive does not leave the file checked without them", async () => {
  const { promise, resolve } = deferred();
  const server = await startServer({ capabilities: { workspace: { configuration: true } }, settings: () => promise });
  await server.open("a.ts", "typescript", call("pick()", TOOLSET));
  const lenses = server.request("textDocument/codeLens", server.at("a.ts"));
  await server.request("workspace/executeCommand", { command: "toolvet.tellCaveat" });
  resolve({ models: ["claude-sonnet-4-6"] });
  await lenses;
  expect(await server.rules("a.ts")).toEqual(["unsupported-model"]);
});

function deferred() {
  let resolve = (_) => {};
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}

test.each([
  ["model.ts", 'export const MODEL = "claude-opus-5";'],
  ["toolvet.json", '{ "rules": { "unsupported-model": "off" } }'],
])("a closed file's findings from the workspace check follow a change of %s", async (name, text) => {
  const files = { "main.ts": IMPORTER, "model.ts": 'export const MODEL = "claude-sonnet-4-6";' };
  const server = await startServer({ files, capabilities: WATCHING });
  await server.request("toolvet/checkWorkspace", {});
  expect(await server.rules("main.ts")).toEqual(["unsupported-model"]);
  server.write(name, text);
  await server.notify("workspace/didChangeWatchedFiles", { changes: [{ uri: server.uriOf(name), type: 2 }] });
  expect(await server.rules("main.ts")).toEqual([]);
});

test("a client that shows caveats itself gets a title that fits a menu", async () => {
  const server = await startServer({ initializationOptions: { caveats: true } });
  const text = call('"claude-opus-5"', '{ type: "text_editor_20250124", name: "str_replace_editor" }');
  const [{ range }] = await diagnosticsAfterOpening(server, "a.ts", "typescript", text);
  const [fix] = await server.request("textDocument/codeAction", {
    ...server.at("a.ts"),
    range,
    context: { diagnostics: [] },
  });
  expect(fix.title).toBe("Use text_editor_20250728 (needs review)");
  expect(fix.command).toMatchObject({
    command: "toolvet.showCaveat",
    arguments: [expect.stringContaining("undo_edit")],
  });
});

test("Markdown gets a hover on a tool type, and no findings", async () => {
  const server = await startServer();
  expect(await diagnosticsAfterOpening(server, "a.md", "markdown", `😀 \`bash_20241022\`\n${MISNAMED}`)).toEqual([]);
  const { range, contents } = await server.request("textDocument/hover", server.at("a.md", 0, 6));
  expect([range.start.character, range.end.character]).toEqual([4, 17]);
  expect(contents.value).toContain("Legacy");
});
