import assert from "node:assert/strict";
import * as vscode from "vscode";
import {
  click,
  closePage,
  completionsAt,
  execute,
  finding,
  findings,
  hoverAt,
  inWorkspace,
  lens,
  quickFixes,
  rangeOf,
  replace,
  ruleOf,
  show,
  type Tests,
  until,
  write,
} from "./harness";

/** Each document declares text_editor_20250728 under the wrong name "editor". */
async function checkFeatures(document: vscode.TextDocument): Promise<void> {
  const { range, severity } = await finding(document.uri, "wrong-tool-name");
  assert.equal(severity, vscode.DiagnosticSeverity.Error);
  assert.match(document.getText(range), /^"?editor"?$/);
  assert.equal(findings(document.uri).length, 1);

  const type = rangeOf(document, "text_editor_20250728").start;
  assert.match(await hoverAt(document.uri, type.translate(0, 2)), /model-keyed/i);

  assert.ok((await completionsAt(document, type)).includes("web_search_20260318"));

  const actions = await quickFixes(document.uri, range);
  const edit = actions.find((action) => action.edit)?.edit;
  assert.ok(edit, "no quick fix has an edit");
  assert.ok(await vscode.workspace.applyEdit(edit));
  assert.match(document.getText(), /"str_replace_based_edit_tool"/);
  await until("the finding to go", () => !findings(document.uri).map(ruleOf).includes("wrong-tool-name"));
}

export const features: Tests = {
  "diagnostic, hover, completion and fix in JSON": async () => checkFeatures(await show("request.json")),
  "diagnostic, hover, completion and fix in TypeScript": async () => checkFeatures(await show("request.ts")),
  "diagnostic, hover, completion and fix in Python": async () => checkFeatures(await show("request.py")),

  "diagnostic, hover, completion and fix in a notebook": async () => {
    const notebook = await vscode.workspace.openNotebookDocument(inWorkspace("request.ipynb"));
    await vscode.window.showNotebookDocument(notebook);
    await checkFeatures(notebook.cellAt(notebook.cellCount - 1).document);
  },

  "diagnostic, hover, completion and fix in an untitled file": async () => {
    const content = (await vscode.workspace.openTextDocument(inWorkspace("start.json"))).getText();
    const document = await vscode.workspace.openTextDocument({ language: "json", content });
    await vscode.window.showTextDocument(document);
    await checkFeatures(document);
  },

  "the JSON Schema doubles no finding in a *.claude-request.json": async () => {
    const document = await show("sample.claude-request.json");
    for (const rule of ["unknown-tool-type", "wrong-tool-name", "unknown-field", "missing-field"]) {
      await finding(document.uri, rule);
    }
    const firstKey = rangeOf(document, "max_tokens").start;
    await until("the schema", async () => (await completionsAt(document, firstKey)).join().includes("tool_choice"));

    // VS Code's JSON server reports a repeated key in the same pass as the schema's complaints.
    await replace(document, '"max_tokens": 1024', '"max_tokens": 1024, "max_tokens": 1024');
    const others = () => vscode.languages.getDiagnostics(document.uri).filter(({ source }) => source !== "toolvet");
    await until("the JSON server", () => others().some(({ message }) => message === "Duplicate object key"));
    assert.deepEqual([...new Set(others().map(({ message }) => message))], ["Duplicate object key"]);
  },

  "a change of toolvet.models rechecks open files": async () => {
    const document = await show("runtime-model.py");
    const settings = vscode.workspace.getConfiguration("toolvet", document.uri);
    await settings.update("models", ["claude-opus-5-6"]);
    try {
      await finding(document.uri, "unsupported-model");
    } finally {
      await settings.update("models", undefined);
    }
    await until("the finding to go", () => !findings(document.uri).map(ruleOf).includes("unsupported-model"));
  },

  "an unsaved edit of an imported constant rechecks the importer": async () => {
    const agent = await show("migrate/agent.ts");
    const model = await show("migrate/model.ts");
    await replace(model, "claude-sonnet-4-6", "claude-sonnet-5-6");
    await finding(agent.uri, "unsupported-model");
    await execute("workbench.action.files.revert");
    await until("the finding to go", () => findings(agent.uri).length === 0);
  },

  "a toolvet.json takes effect when it is written, and ends when it is deleted": async () => {
    const { uri } = await show("start.json");
    await finding(uri, "wrong-tool-name");
    const config = await write("toolvet.json", '{ "rules": { "wrong-tool-name": "off" } }');
    try {
      await until("the finding to go", () => findings(uri).length === 0);
    } finally {
      await vscode.workspace.fs.delete(config);
    }
    await finding(uri, "wrong-tool-name");
  },

  "saving applies the safe fixes where source.fixAll.toolvet is set": async () => {
    const document = await show("fixed-on-save.sh");
    await finding(document.uri, "wrong-tool-name");
    const settings = vscode.workspace.getConfiguration("editor", document);
    await settings.update("codeActionsOnSave", { "source.fixAll.toolvet": "explicit" });
    try {
      await replace(document, "1024", "2048");
      await execute("workbench.action.files.save");
      await until("the fix", () => document.getText().includes('"web_search"'));
    } finally {
      await settings.update("codeActionsOnSave", undefined);
    }
  },

  "a code lens opens its report": async () => {
    const { uri } = await show("start.json");
    await click(await lens(uri, "current models"));
    await closePage("Models");
  },
};
