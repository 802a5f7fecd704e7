import { ViewColumn, type WebviewPanel, window } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { REPORT, type Report, type ReportParams } from "../../server/src/lsp/protocol";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

/** The one webview that shows the report behind a code lens. */
export class ReportPanel {
  private panel: WebviewPanel | undefined;

  async show(client: LanguageClient, params: ReportParams): Promise<void> {
    const report = await client.sendRequest<Report | null>(REPORT, params);
    if (!report) {
      void window.showInformationMessage("That request is no longer in the file.");
      return;
    }
    this.display(report);
  }

  display(report: Report): void {
    this.panel ??= this.create();
    this.panel.title = report.title;
    // Ahead of the page, the policy lands in its head whatever the page holds.
    this.panel.webview.html = `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="${POLICY}">${report.html}`;
    this.panel.reveal(undefined, true);
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(): WebviewPanel {
    const panel = window.createWebviewPanel(
      "toolvet.report",
      "Toolvet",
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: false, enableForms: false, enableFindWidget: true, localResourceRoots: [] },
    );
    panel.onDidDispose(() => {
      this.panel = undefined;
    });
    return panel;
  }
}
