import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { mock } from "node:test";
import * as vscode from "vscode";
import {
  click,
  closePage,
  finding,
  findings,
  inspect,
  inWorkspace,
  lens,
  replace,
  type Tests,
  until,
  write,
} from "./harness";

export const mcp: Tests = {
  "the MCP lens shows what it will start, starts it only on consent, and reports on the server's name": async () => {
    const script = vscode.extensions
      .getExtension("toolvet.toolvet")
      ?.extensionPath.concat("/test/mcp/stdio-server.mjs");
    const TOOLS = JSON.stringify([{ name: "crm.get", inputSchema: { type: "object" } }]);
    const env = { TOOLS, LOG: "mcp.log", API_KEY: "swordfish", ELECTRON_RUN_AS_NODE: "1" };
    const config = { mcpServers: { crm: { command: process.execPath, args: [script], env } } };
    const uri = await write(".mcp.json", JSON.stringify(config, null, 2));
    const { document } = await vscode.window.showTextDocument(uri);
    await inspect();
    const command = await lens(uri, "Toolvet");

    // VS Code shows no dialog while it runs tests.
    async function clickLens(agrees: boolean): Promise<string> {
      let shown = "";
      const dialog = mock.method(vscode.window, "showWarningMessage", (_: string, { detail = "" }, consent: string) => {
        shown = detail;
        return agrees ? consent : undefined;
      });
      await click(command).then(() => dialog.mock.restore());
      return shown;
    }

    const shown = await clickLens(false);
    assert.match(shown, /^crm: run .*stdio-server\.mjs"?, with TOOLS, LOG, API_KEY/);
    assert.doesNotMatch(shown, /swordfish/);
    assert.equal(existsSync(inWorkspace("mcp.log").fsPath), false);

    await clickLens(true);
    assert.equal(document.getText((await finding(uri, "invalid-tool-name")).range), '"crm"');
    await closePage("MCP servers");
    await replace(document, "crm.get", "crm_get");
    await until("the findings to go", () => findings(uri).length === 0);
    await document.save();
  },
};
