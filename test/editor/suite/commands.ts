import assert from "node:assert/strict";
import * as vscode from "vscode";
import type { WorkspaceCheck } from "../../../server/src/lsp/protocol";
import {
  copy,
  execute,
  finding,
  findings,
  inspect,
  inWorkspace,
  replace,
  ruleOf,
  show,
  type Tests,
  until,
  write,
} from "./harness";

/** Makes a folder beside the workspace whose settings name the model, and gives the request in it. */
async function folderFor(model: string): Promise<vscode.Uri> {
  await write(`../${model}/.vscode/settings.json`, JSON.stringify({ "toolvet.models": [model] }));
  return copy("runtime-model.py", `../${model}/agent.py`);
}

function migrateAndApply(model?: string): Promise<unknown> {
  let outcome: unknown;
  void execute("toolvet.migrate", ...(model ? [model] : [])).then(
    (result) => (outcome = result),
    (error) => (outcome = error),
  );
  // Nothing tells when the preview is up, and until then its button does nothing.
  return until("the preview to be applied", async () => {
    await execute("refactorPreview.apply");
    return outcome;
  });
}

export const commands: Tests = {
  "the workspace check reports on files that are not open": async () => {
    const closed = inWorkspace("closed/report.py");
    assert.deepEqual(findings(closed), []);
    const result = await execute<WorkspaceCheck>("toolvet.checkWorkspace");
    assert.deepEqual(result.failures, []);
    assert.ok(result.findings > 0);
    await finding(closed, "unknown-tool-type");
  },

  "findings follow a folder that is renamed, and go with it": async () => {
    const before = await copy("closed/report.py", "moving/a.py");
    const after = inWorkspace("moved/a.py");
    await execute("toolvet.checkWorkspace");
    await finding(before, "unknown-tool-type");
    await vscode.workspace.fs.rename(inWorkspace("moving"), inWorkspace("moved"));
    await finding(after, "unknown-tool-type");
    await until("the old findings to go", () => findings(before).length === 0);
    await vscode.workspace.fs.delete(inWorkspace("moved"), { recursive: true });
    await until("the findings to go", () => findings(after).length === 0);
  },

  "each folder is checked with its own models, and one that leaves the workspace loses its findings": async () => {
    const [opus, sonnet] = await Promise.all([folderFor("claude-opus-5-6"), folderFor("claude-sonnet-4-6")]);
    const added = [opus, sonnet].map((file) => ({ uri: vscode.Uri.joinPath(file, "..") }));
    assert.ok(vscode.workspace.updateWorkspaceFolders(1, 0, ...added));
    try {
      const modelsOf = (uri: vscode.Uri) => vscode.workspace.getConfiguration("toolvet", uri).get<string[]>("models");
      await until("the folders' settings", () => [opus, sonnet].every((uri) => modelsOf(uri)?.length));
      await execute("toolvet.restart");
      await execute("toolvet.checkWorkspace");
      assert.match((await finding(opus, "unsupported-model")).message, /^Claude Opus 5\.6/);
      assert.match((await finding(sonnet, "unsupported-model")).message, /^Claude Sonnet 4\.6/);
    } finally {
      await until("the folders to be let go", () => vscode.workspace.updateWorkspaceFolders(1, added.length));
    }
    await until("the findings to go", () => findings(opus).length + findings(sonnet).length === 0);
  },

  "a migration previews edits to two files, lists what is left, and one undo takes it back": async () => {
    const model = await show("migrate/model.ts");
    const agent = await show("migrate/agent.ts");
    const before = [model.getText(), agent.getText()];

    assert.equal(await migrateAndApply("claude-opus-5-6"), "applied");
    assert.match(model.getText(), /"claude-opus-5-6"/);
    assert.match(agent.getText(), /"computer_toolset_20260801"/);
    const notes = await until("the notes", () =>
      vscode.window.visibleTextEditors.find(({ document }) => document.uri.scheme === "toolvet"),
    );
    assert.match(notes.document.getText(), /^migrate\/agent\.ts:\d+$/m);

    await execute("undo");
    await until("both files to be restored", () => model.getText() === before[0] && agent.getText() === before[1]);
  },

  "a migration asks which models to move, and moves only those": async () => {
    const model = await show("migrate/model.ts");
    const before = model.getText();
    const offered: string[][] = [];
    const { showQuickPick } = vscode.window;
    const choose = async (items: vscode.QuickPickItem[], { canPickMany }: vscode.QuickPickOptions) => {
      offered.push(items.map(({ label }) => label));
      const named = (name: string) => items.find(({ label }) => label === name);
      return canPickMany ? [named("Claude Sonnet 4.6")] : named("Claude Sonnet 5.6");
    };
    Object.assign(vscode.window, { showQuickPick: choose });
    const outcome = await migrateAndApply().finally(() => Object.assign(vscode.window, { showQuickPick }));
    assert.equal(outcome, "applied");
    assert.ok((offered[1]?.length ?? 0) > 1);
    assert.match(model.getText(), /"claude-sonnet-5-6"/);
    const other = await vscode.workspace.openTextDocument(inWorkspace("request.py"));
    assert.doesNotMatch(other.getText(), /claude-sonnet-5-6/);

    await execute("undo");
    await until("the file to be restored", () => model.getText() === before);
  },

  "a server that dies is restarted, the status item says so, and the workspace's findings return": async () => {
    await execute("toolvet.checkWorkspace");
    const document = await show("restart.json");
    await finding(document.uri, "wrong-tool-name");
    const { pid, statusItem } = await inspect();
    assert.ok(pid && statusItem);

    process.kill(pid, "SIGKILL");
    await until("the restart to show", () => statusItem.detail?.includes("Server restarted 1 time"));
    assert.notEqual((await inspect()).pid, pid);
    await replace(document, "text_editor_20250728", "text_editor_20250727");
    await finding(document.uri, "unknown-tool-type");
    const unknownTypes = findings(document.uri).filter((found) => ruleOf(found) === "unknown-tool-type");
    assert.equal(unknownTypes.length, 1);
    await finding(inWorkspace("closed/report.py"), "unknown-tool-type");
  },

  "a server that keeps dying stays stopped until the restart command": async () => {
    const document = await show("start.json");
    let killed: number | undefined;
    await until("the client to give up", async () => {
      const { state, pid } = await inspect();
      // The client learns of a death some time after the process has gone.
      if (state === "running" && pid && pid !== killed) {
        process.kill(pid, "SIGKILL");
        killed = pid;
      }
      return state === "failed";
    });
    const { statusItem } = await inspect();
    assert.equal(statusItem?.severity, vscode.LanguageStatusSeverity.Error);

    await execute("toolvet.restart");
    await finding(document.uri, "wrong-tool-name");
    assert.equal(statusItem.severity, vscode.LanguageStatusSeverity.Information);
  },
};
