// What a new user does in the first hour, where only the editor can show the result.
import assert from "node:assert/strict";
import * as vscode from "vscode";
import {
  click,
  closePage,
  completionsAt,
  copy,
  execute,
  finding,
  findings,
  hoverAt,
  inspect,
  inWorkspace,
  lens,
  quickFixes,
  rangeOf,
  replace,
  show,
  type Tests,
  until,
  write,
} from "./harness";

const { fs } = vscode.workspace;

async function openSample(): Promise<vscode.TextDocument> {
  await execute("toolvet.openSample");
  const document = vscode.window.activeTextEditor?.document;
  assert.ok(document?.isUntitled);
  return document;
}

export const firstHour: Tests = {
  "the sample shows a finding, and its hover leads to the full card": async () => {
    const { uri } = await openSample();
    const { range } = await finding(uri, "unsupported-model");
    const markdown = await hoverAt(uri, range.start.translate(0, 2));
    const [, command = "", query = ""] = /\(command:([\w.]+)\?(\S+)/.exec(markdown) ?? [];
    await execute(command, ...JSON.parse(decodeURIComponent(query)));
    await closePage("computer_20251124");
  },

  "the manual opens": async () => {
    await execute("toolvet.openManual");
    await closePage("README");
  },

  "accepting the key type opens the list of types": async () => {
    await write("typed/key.json", '{ "model": "claude-opus-5", "max_tokens": 9, "tools": [{ "typ" }] }');
    const document = await show("typed/key.json");
    const { end } = rangeOf(document, '"typ');
    await until("the key", async () => (await completionsAt(document, end)).includes("type"));
    await vscode.window.showTextDocument(document, { selection: new vscode.Range(end, end) });
    await execute("editor.action.triggerSuggest");
    // The second acceptance has a list to take from only if the first one opened it.
    await until("a type", async () => {
      await execute("acceptSelectedSuggestion");
      return /"type": "\w+_20\d{6}"/.test(document.getText());
    });
    await execute("workbench.action.revertAndCloseActiveEditor");
  },

  "an open report follows an edit above and in its request": async () => {
    await copy("start.json", "report/a.json");
    const document = await show("report/a.json");
    await click(await lens(document.uri, "tokens"));
    await replace(document, "{", `${"\n".repeat(20)}{`);
    await replace(
      document,
      '"tools": [',
      '"tools": [{ "name": "added_later", "input_schema": { "type": "object" } }, ',
    );
    await until("the new tool", async () => (await inspect()).report?.includes("added_later"));
    await closePage("Tool tokens");
  },

  "a mistake in toolvet.json is listed once, and its keys are completed": async () => {
    await write(
      "configured/toolvet.json",
      '{ "modle": 1, "rules": { "legacy-tool": "warn" }, "betas": [], "betas": [] }',
    );
    const document = await show("configured/toolvet.json");
    const all = () => vscode.languages.getDiagnostics(document.uri);
    await until("the schema", async () =>
      (await completionsAt(document, rangeOf(document, "modle").start)).join().includes("overrides"),
    );
    await finding(document.uri, "invalid-config");
    // VS Code's JSON server reports a repeated key in the same pass as a schema's complaints.
    await until("the JSON server", () => all().some(({ message }) => message === "Duplicate object key"));
    assert.deepEqual(
      all().flatMap(({ message, source }) => (message === "Duplicate object key" ? [] : source)),
      ["toolvet", "toolvet"],
    );
    await execute("workbench.action.closeActiveEditor");
    await fs.delete(inWorkspace("configured"), { recursive: true });
  },

  "a finding in JSON is silenced in a new toolvet.json": async () => {
    const uri = await copy("start.json", "silenced/a.json");
    await show("silenced/a.json");
    const { range } = await finding(uri, "wrong-tool-name");
    const actions = await quickFixes(uri, range);
    const { edit, command } = actions.find(({ title }) => title.startsWith("Ignore wrong-tool-name")) ?? {};
    assert.ok(edit && command && (await vscode.workspace.applyEdit(edit)));
    try {
      await click(command);
      await until("the finding to go", () => findings(uri).length === 0);
    } finally {
      await fs.delete(inWorkspace("toolvet.json"));
    }
    await finding(uri, "wrong-tool-name");
  },

  "a slip in toolvet.models gets the nearest id, and the model of toolvet.json holds": async () => {
    await write("slipped/toolvet.json", '{ "model": "claude-opus-5-6" }');
    await copy("runtime-model.py", "slipped/agent.py");
    const { uri } = await show("slipped/agent.py");
    const settings = vscode.workspace.getConfiguration("toolvet", uri);
    await settings.update("models", ["claude-opus-56"]);
    try {
      await until("the advice", async () =>
        (await inspect()).statusItem?.detail?.includes("Did you mean claude-opus-5-6?"),
      );
      await finding(uri, "unsupported-model");
    } finally {
      await settings.update("models", undefined);
      await execute("workbench.action.closeActiveEditor");
      await fs.delete(inWorkspace("slipped"), { recursive: true });
    }
  },

  "the status item says that a file is ignored": async () => {
    await write("ignoring/toolvet.json", '{ "ignore": ["old"] }');
    await copy("start.json", "ignoring/old/a.json");
    await show("ignoring/old/a.json");
    await until("the status", async () => (await inspect()).statusItem?.text === "Toolvet: ignored");
  },
};
