import assert from "node:assert/strict";
import * as vscode from "vscode";
import { execute, finding, findings, show, type Tests, until } from "./harness";

const ACTIONS_TO_RESOLVE = 20;

export const pydantic: Tests = {
  "a Pydantic model in its own module has its finding and fix, while the request's file is closed": async () => {
    // A module of models shows no sign of Claude, so another file must start the server.
    await show("runtime-model.py");
    const document = await show("bookings/models.py");
    const { range, severity, message } = await finding(document.uri, "strict-unsupported-keyword");
    assert.equal(severity, vscode.DiagnosticSeverity.Error);
    assert.equal(document.getText(range), "ge");
    assert.match(message, /ge=1/);

    const actions = await execute<vscode.CodeAction[]>(
      "vscode.executeCodeActionProvider",
      document.uri,
      range,
      vscode.CodeActionKind.QuickFix.value,
      ACTIONS_TO_RESOLVE,
    );
    const edit = actions.find(({ title }) => title.includes("into the description"))?.edit;
    assert.ok(edit, "no quick fix moves the bound");
    assert.ok(await vscode.workspace.applyEdit(edit));
    assert.match(document.getText(), /Field\(description="How many people come\. \(minimum: 1\)"\)/);
    await until("the finding to go", () => findings(document.uri).length === 0);
  },
};
