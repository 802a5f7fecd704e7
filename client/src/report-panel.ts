import {
  Disposable,
  Position,
  type TextDocument,
  type TextDocumentChangeEvent,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from "vscode";
import { REPORT, type Report, type ReportParams } from "../../server/src/lsp/protocol";
import type { Server } from "./server";

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'";

const GONE: Report = { title: "Toolvet", html: "<p>That request is no longer in the file.</p>" };

/** The request that a report is about. Its place moves with the edits before it. */
interface Subject {
  readonly kind: ReportParams["kind"];
  readonly document: TextDocument;
  offset: number;
}

/** The one webview that shows the report behind a code lens, and keeps it up to date. */
export class ReportPanel {
  private panel: WebviewPanel | undefined;
  private subject: Subject | undefined;
  private readonly listeners: Disposable;

  constructor(private readonly server: Server) {
    this.listeners = Disposable.from(
      workspace.onDidChangeTextDocument((event) => this.follow(event)),
      // A status follows each check, also one that an import or a setting has caused.
      server.onDidReceiveStatus(() => void this.refresh()),
    );
  }

  get html(): string | undefined {
    return this.panel?.webview.html;
  }

  async show({ kind, uri, position }: ReportParams): Promise<void> {
    const document = await workspace.openTextDocument(Uri.parse(uri));
    const subject = { kind, document, offset: document.offsetAt(new Position(position.line, position.character)) };
    this.display(await this.ask(subject));
    this.subject = subject;
  }

  /** Of something that does not change. */
  display(report: Report): void {
    this.subject = undefined;
    this.panel ??= this.create();
    fill(this.panel, report);
    this.panel.reveal(undefined, true);
  }

  dispose(): void {
    this.listeners.dispose();
    this.panel?.dispose();
  }

  private follow({ document, contentChanges }: TextDocumentChangeEvent): void {
    const { subject } = this;
    if (subject?.document !== document) return;
    const before = contentChanges.filter(({ rangeOffset, rangeLength }) => rangeOffset + rangeLength <= subject.offset);
    for (const { text, rangeLength } of before) subject.offset += text.length - rangeLength;
  }

  private async refresh(): Promise<void> {
    const { subject, panel } = this;
    if (!subject || !panel || subject.document.isClosed) return;
    const { version } = subject.document;
    const report = await this.ask(subject);
    if (this.subject === subject && this.panel === panel && subject.document.version === version) fill(panel, report);
  }

  private async ask({ kind, document, offset }: Subject): Promise<Report> {
    const { line, character } = document.positionAt(offset);
    const params: ReportParams = { kind, uri: document.uri.toString(), position: { line, character } };
    return (await (await this.server.client()).sendRequest<Report | null>(REPORT, params)) ?? GONE;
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

function fill(panel: WebviewPanel, { title, html }: Report): void {
  panel.title = title;
  // Ahead of the page, the policy lands in its head whatever the page holds.
  panel.webview.html = `<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="${POLICY}">${html}`;
}
