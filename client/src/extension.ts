import { commands, Disposable, type ExtensionContext, type LanguageStatusItem, Uri, window, workspace } from "vscode";
import {
  type CardParams,
  type ReportParams,
  SAVE_COMMAND,
  SHOW_CARD_COMMAND,
  SHOW_CAVEAT_COMMAND,
  SHOW_REPORT_COMMAND,
} from "../../server/src/lsp/protocol";
import { WorkspaceChecker } from "./check-workspace";
import { concernsClaude, editConcernsClaude } from "./documents";
import { registerMcpLens } from "./mcp-lens";
import { migrate } from "./migrate";
import { MigrationNotes } from "./migration-notes";
import { CardPages, openManual, openSample } from "./pages";
import { ReportPanel } from "./report-panel";
import { Server, type ServerState } from "./server";
import { StatusItem } from "./status-item";
import { asPlainText } from "./status-text";

/** What the editor suite needs to see and VS Code's API does not show. */
export interface Inspection {
  readonly state: ServerState;
  readonly pid: number | undefined;
  readonly statusItem: LanguageStatusItem | undefined;
  /** The page of the open report. */
  readonly report: string | undefined;
}

let activeServer: Server | undefined;

export function activate(context: ExtensionContext): { inspect(): Inspection } {
  const output = window.createOutputChannel("Toolvet", { log: true });
  const server = new Server(context.asAbsolutePath("dist/server.js"), output);
  const status = new StatusItem(server);
  const notes = new MigrationNotes();
  const reports = new ReportPanel(server);
  const cards = new CardPages();
  const checker = new WorkspaceChecker(server);
  activeServer = server;

  context.subscriptions.push(
    output,
    status,
    notes,
    reports,
    cards,
    checker,
    commands.registerCommand("toolvet.checkWorkspace", () => checker.check()),
    commands.registerCommand("toolvet.migrate", async (model?: string) => migrate(await server.client(), notes, model)),
    commands.registerCommand(SHOW_REPORT_COMMAND, (params: ReportParams) => reports.show(params)),
    commands.registerCommand(SHOW_CARD_COMMAND, async (params: CardParams) =>
      cards.show(await server.client(), params),
    ),
    commands.registerCommand(SAVE_COMMAND, async (uri: string) =>
      (await workspace.openTextDocument(Uri.parse(uri))).save(),
    ),
    commands.registerCommand("toolvet.openSample", () => openSample(context.extensionUri)),
    commands.registerCommand("toolvet.openManual", () => openManual(context.extensionUri)),
    commands.registerCommand(SHOW_CAVEAT_COMMAND, showCaveat),
    commands.registerCommand("toolvet.restart", () => server.restart()),
    commands.registerCommand("toolvet.showOutput", () => output.show()),
    registerMcpLens(server, reports),
    startOnFirstSign(server),
  );
  return { inspect: () => ({ state: server.state, pid: server.pid, statusItem: status.item, report: reports.html }) };
}

export async function deactivate(): Promise<void> {
  await activeServer?.stop();
}

/** Without a button, a notification shows only its first line. */
function showCaveat(caveat: string): void {
  void window.showWarningMessage(`Toolvet: ${asPlainText(caveat)}`, "OK");
}

/** Most windows hold no Claude code, and those never pay for a server process. */
function startOnFirstSign(server: Server): Disposable {
  const listeners: Disposable = Disposable.from(
    workspace.onDidOpenTextDocument((document) => concernsClaude(document) && server.start()),
    workspace.onDidChangeTextDocument(
      ({ document, contentChanges }) => editConcernsClaude(document, contentChanges) && server.start(),
    ),
    server.onDidChangeState(() => listeners.dispose()),
  );
  if (workspace.textDocuments.some(concernsClaude)) server.start();
  return listeners;
}
