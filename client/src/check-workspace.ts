import { commands, type Disposable, window } from "vscode";
import { CHECK_WORKSPACE, type WorkspaceCheck } from "../../server/src/lsp/protocol";
import { requestWithProgress } from "./progress";
import type { Server } from "./server";
import { count } from "./words";

/** Checks the workspace on request, and again for each new server, since the findings go with the old one. */
export class WorkspaceChecker {
  private isShown = false;
  private readonly listener: Disposable;

  constructor(private readonly server: Server) {
    this.listener = server.onDidChangeState((state) => {
      if (this.isShown && state === "running") void this.restore();
      if (this.isShown && state === "failed") void tellOfLoss("Restart", "toolvet.restart");
    });
  }

  async check(): Promise<WorkspaceCheck | undefined> {
    const result = await this.request("Toolvet: checking the workspace");
    if (!result) return undefined;
    if (result.findings > 0) await commands.executeCommand("workbench.panel.markers.view.focus");

    const summary = `Toolvet: ${count(result.findings, "finding")} in ${count(result.files, "file")} checked.`;
    if (result.failures.length === 0) {
      void window.showInformationMessage(summary);
      return result;
    }
    const { outputChannel } = await this.server.client();
    for (const failure of result.failures) outputChannel.error(failure);
    void window
      .showWarningMessage(`${summary} ${count(result.failures.length, "failure")} left it incomplete.`, "Show Output")
      .then((choice) => choice && outputChannel.show());
    return result;
  }

  dispose(): void {
    this.listener.dispose();
  }

  private async restore(): Promise<void> {
    const result = await this.request("Toolvet restarted: checking the workspace again").catch(() => undefined);
    if (!result) await tellOfLoss("Check Workspace", "toolvet.checkWorkspace");
  }

  private async request(title: string): Promise<WorkspaceCheck | undefined> {
    // A check that ends the server must not be repeated unasked.
    this.isShown = false;
    const client = await this.server.client();
    const result = await requestWithProgress<WorkspaceCheck>(client, { title, method: CHECK_WORKSPACE, params: {} });
    this.isShown = result !== undefined;
    return result;
  }
}

async function tellOfLoss(remedy: string, command: string): Promise<void> {
  const message = "Toolvet's server stopped, so the Problems panel lacks the findings of closed files.";
  if (await window.showWarningMessage(message, remedy)) await commands.executeCommand(command);
}
