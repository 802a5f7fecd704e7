import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Inspection } from "../../../client/src/extension";

export type Tests = Record<string, () => Promise<void>>;

/** Only a test that fails waits this long, so it can be far more than a busy machine needs. */
const PATIENCE_MS = 120_000;
const ITEMS_TO_RESOLVE = 20;

export const execute = vscode.commands.executeCommand;

export async function until<T>(what: string, probe: () => T | PromiseLike<T>): Promise<NonNullable<T>> {
  for (const end = Date.now() + PATIENCE_MS; Date.now() < end; await sleep(50)) {
    const value = await probe();
    if (value) return value;
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

export function inWorkspace(name: string): vscode.Uri {
  const [folder] = vscode.workspace.workspaceFolders ?? [];
  assert.ok(folder);
  return vscode.Uri.joinPath(folder.uri, name);
}

export async function show(name: string): Promise<vscode.TextDocument> {
  return (await vscode.window.showTextDocument(inWorkspace(name), { preview: false })).document;
}

/** Waits for the editor's own activation events, so that a wrong manifest fails. */
export async function inspect(): Promise<Inspection> {
  const extension = vscode.extensions.getExtension("toolvet.toolvet");
  await until("the extension to activate", () => extension?.isActive);
  return extension?.exports.inspect();
}

export function findings(uri: vscode.Uri): vscode.Diagnostic[] {
  return vscode.languages.getDiagnostics(uri).filter(({ source }) => source === "toolvet");
}

export function ruleOf({ code }: vscode.Diagnostic): unknown {
  return typeof code === "object" ? code.value : code;
}

export function finding(uri: vscode.Uri, rule: string): Promise<vscode.Diagnostic> {
  return until(`${rule} in ${uri.path}`, () => findings(uri).find((found) => ruleOf(found) === rule));
}

export function rangeOf(document: vscode.TextDocument, text: string): vscode.Range {
  const offset = document.getText().indexOf(text);
  assert.notEqual(offset, -1, `${text} is not in ${document.uri.path}`);
  return new vscode.Range(document.positionAt(offset), document.positionAt(offset + text.length));
}

export async function replace(document: vscode.TextDocument, text: string, replacement: string): Promise<void> {
  const edit = new vscode.WorkspaceEdit();
  edit.replace(document.uri, rangeOf(document, text), replacement);
  assert.ok(await vscode.workspace.applyEdit(edit));
}

export async function completionsAt(document: vscode.TextDocument, position: vscode.Position): Promise<string[]> {
  const list = await execute<vscode.CompletionList>("vscode.executeCompletionItemProvider", document.uri, position);
  return list.items.map(({ label }) => (typeof label === "string" ? label : label.label));
}

export async function hoverAt(uri: vscode.Uri, position: vscode.Position): Promise<string> {
  const hovers = await execute<vscode.Hover[]>("vscode.executeHoverProvider", uri, position);
  return hovers.flatMap(({ contents }) => contents.map((part) => (part as vscode.MarkdownString).value)).join("\n");
}

export function quickFixes(uri: vscode.Uri, range: vscode.Range): Thenable<vscode.CodeAction[]> {
  const kind = vscode.CodeActionKind.QuickFix.value;
  return execute<vscode.CodeAction[]>("vscode.executeCodeActionProvider", uri, range, kind, ITEMS_TO_RESOLVE);
}

/** The command of the first lens with that text in its title. */
export function lens(uri: vscode.Uri, text: string): Promise<vscode.Command> {
  return until(`the lens "${text}"`, async () => {
    const lenses = await execute<vscode.CodeLens[]>("vscode.executeCodeLensProvider", uri, ITEMS_TO_RESOLVE);
    return lenses.find(({ command }) => command?.title.includes(text))?.command;
  });
}

export function click({ command, arguments: given = [] }: vscode.Command): Thenable<unknown> {
  return execute(command, ...given);
}

/** Waits for the webview with that text in its title. */
export async function closePage(text: string): Promise<void> {
  const tab = await until(`the page "${text}"`, () =>
    vscode.window.tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .find(({ input, label }) => input instanceof vscode.TabInputWebview && label.includes(text)),
  );
  await vscode.window.tabGroups.close(tab);
}

export async function write(name: string, text: string): Promise<vscode.Uri> {
  await vscode.workspace.fs.writeFile(inWorkspace(name), Buffer.from(text));
  return inWorkspace(name);
}

export async function copy(from: string, to: string): Promise<vscode.Uri> {
  await vscode.workspace.fs.writeFile(inWorkspace(to), await vscode.workspace.fs.readFile(inWorkspace(from)));
  return inWorkspace(to);
}
