import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import * as vscode from "vscode";
import type { Inspection } from "../../../client/src/extension";

export type Tests = Record<string, () => Promise<void>>;

const PATIENCE_MS = 60_000;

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

export async function copy(from: string, to: string): Promise<vscode.Uri> {
  await vscode.workspace.fs.writeFile(inWorkspace(to), await vscode.workspace.fs.readFile(inWorkspace(from)));
  return inWorkspace(to);
}
