import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { PassThrough } from "node:stream";
import { setImmediate as nextTurn } from "node:timers/promises";
import { fileURLToPath, pathToFileURL } from "node:url";
import { onTestFinished } from "vitest";
import { createMessageConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

export const call = (model, tool) =>
  `import Anthropic from "@anthropic-ai/sdk";\nnew Anthropic().beta.messages.create({ model: ${model}, max_tokens: 9, tools: [${tool}] });\n`;
export const MISNAMED = call('"claude-opus-5"', '/* 😀 */ { type: "bash_20250124", name: "shell" }');
export const TOOLSET = '{ type: "computer_toolset_20260801" }';
export const IMPORTER = `import { MODEL } from "./model";\n${call("MODEL", TOOLSET)}`;
export const WATCHING = { workspace: { didChangeWatchedFiles: { dynamicRegistration: true } } };

/** The built server over stdio, on a temporary workspace with these files. */
export async function startServer({
  files = {},
  capabilities = {},
  settings,
  folders = [""],
  initializationOptions,
  preload = "",
} = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "toolvet-lsp-")));
  const uriOf = (name) => (name.includes(":") ? name : pathToFileURL(join(root, name)).href);
  function write(name, text) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  for (const [name, text] of Object.entries(files)) write(name, text);

  if (preload) write(".preload", preload);
  const flags = preload ? ["--require", join(root, ".preload")] : [];
  const child = spawn(process.execPath, [...flags, CLI, "lsp", "--stdio"], { stdio: ["pipe", "pipe", "inherit"] });
  const outgoing = new PassThrough();
  outgoing.pipe(child.stdin);
  const connection = createMessageConnection(child.stdout, outgoing);
  const notifications = [];
  let wake = () => {};
  function record(method, params) {
    notifications.push({ method, params });
    wake();
  }
  connection.onNotification(record);
  connection.onUnhandledProgress((params) => record("$/progress", params));
  connection.onRequest((method, params) => {
    if (method === "workspace/configuration")
      return Promise.all(params.items.map(({ scopeUri }) => settings(scopeUri ?? "")));
    record(method, params);
    return method === "workspace/applyEdit" ? { applied: true } : null;
  });
  connection.listen();
  onTestFinished(() => {
    connection.dispose();
    child.kill();
    rmSync(root, { recursive: true, force: true });
  });
  const workspaceFolders = folders.map((name) => ({ name, uri: uriOf(name).replace(/\/$/, "") }));
  const initialized = await connection.sendRequest("initialize", {
    processId: null,
    rootUri: null,
    workspaceFolders,
    capabilities,
    initializationOptions,
  });
  await connection.sendNotification("initialized", {});

  /** Takes the next notification of this kind about a file. */
  async function next(method, name) {
    for (;;) {
      const index = notifications.findIndex(
        (one) => one.method === method && (!name || one.params.uri === uriOf(name)),
      );
      if (index >= 0) return notifications.splice(index, 1)[0].params;
      await new Promise((resolve) => {
        wake = resolve;
      });
    }
  }

  const versions = new Map();
  return {
    child,
    uriOf,
    pathOf: (name) => join(root, name),
    write,
    /** The server finds all that `send` sends waiting at once. */
    async inOneWrite(send) {
      const chunks = [];
      outgoing
        .unpipe()
        .on("data", (chunk) => chunks.push(chunk))
        .resume();
      await send();
      // Messages are written in order, so this one goes last.
      await connection.sendNotification("$/flush");
      await nextTurn();
      child.stdin.write(Buffer.concat(chunks));
      outgoing.removeAllListeners("data").pipe(child.stdin);
    },
    next,
    capabilities: initialized.capabilities,
    request: (method, params, token) =>
      token ? connection.sendRequest(method, params, token) : connection.sendRequest(method, params),
    notify: (method, params) => connection.sendNotification(method, params),
    at: (name, line, character) => ({ textDocument: { uri: uriOf(name) }, position: { line, character } }),
    open: (name, languageId, text = files[name]) =>
      connection.sendNotification("textDocument/didOpen", {
        textDocument: { uri: uriOf(name), languageId, version: 1, text },
      }),
    change(name, change) {
      versions.set(name, (versions.get(name) ?? 1) + 1);
      return connection.sendNotification("textDocument/didChange", {
        textDocument: { uri: uriOf(name), version: versions.get(name) },
        contentChanges: [change],
      });
    },
    /** The rule ids of the next diagnostics that are pushed for a file. */
    rules: async (name) => (await next("textDocument/publishDiagnostics", name)).diagnostics.map(({ code }) => code),
  };
}

export function applied(text, edits) {
  return TextDocument.applyEdits(TextDocument.create("", "", 0, text), edits);
}
