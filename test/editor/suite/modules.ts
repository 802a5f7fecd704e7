// A finding shows where its mistake is written, whichever file sends the request.
import assert from "node:assert/strict";
import * as vscode from "vscode";
import {
  execute,
  finding,
  findings,
  inWorkspace,
  quickFixes,
  replace,
  show,
  type Tests,
  until,
  write,
} from "./harness";

const TOOLS = 'export const TOOLS = [{ type: "computer_toolset_20260801" }];\n';

function sender(model: string): string {
  return `import Anthropic from "@anthropic-ai/sdk";
import { TOOLS } from "./tools";
new Anthropic().messages.create({ model: "${model}", max_tokens: 9, messages: [], tools: TOOLS });
`;
}

export const modules: Tests = {
  "a module of tools shows what a closed request meets in it, until either file is mended": async () => {
    await write("desk/main.ts", sender("claude-sonnet-4-6"));
    await write("desk/tools.ts", TOOLS);
    const document = await show("desk/tools.ts");
    const mended = () => until("the finding to go", () => findings(document.uri).length === 0);
    const { relatedInformation } = await finding(document.uri, "unsupported-model");
    assert.match(relatedInformation?.[0]?.location.uri.path ?? "", /desk\/main\.ts$/);

    await replace(document, '"computer_toolset_20260801"', '"bash_20250124", name: "bash"');
    await mended();
    await execute("workbench.action.files.revert");
    await finding(document.uri, "unsupported-model");

    await write("desk/main.ts", sender("claude-opus-5"));
    await mended();
    await execute("workbench.action.closeActiveEditor");
    await vscode.workspace.fs.delete(inWorkspace("desk"), { recursive: true });
  },

  "a Pydantic model in its own module has its finding and fix, while the request's file is closed": async () => {
    // A module of models shows no sign of Claude, so another file must start the server.
    await show("runtime-model.py");
    const document = await show("bookings/models.py");
    const { range, severity, message } = await finding(document.uri, "strict-unsupported-keyword");
    assert.equal(severity, vscode.DiagnosticSeverity.Error);
    assert.equal(document.getText(range), "ge");
    assert.match(message, /ge=1/);

    const actions = await quickFixes(document.uri, range);
    const edit = actions.find(({ title }) => title.includes("into the description"))?.edit;
    assert.ok(edit, "no quick fix moves the bound");
    assert.ok(await vscode.workspace.applyEdit(edit));
    assert.match(document.getText(), /Field\(description="How many people come\. \(minimum: 1\)"\)/);
    await until("the finding to go", () => findings(document.uri).length === 0);
  },
};
