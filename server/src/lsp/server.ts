/** Wires the protocol to the features. */
import {
  type CancellationToken,
  type Connection,
  createConnection,
  DidChangeWatchedFilesNotification,
  type DocumentDiagnosticReport,
  type InitializeParams,
  MessageType,
  type ServerCapabilities,
  TextDocumentSyncKind,
  WatchKind,
} from "vscode-languageserver/node";
import { CONFIG_FILE_NAME } from "../config/config";
import { ACTION_KINDS } from "./actions";
import { Checks } from "./checks";
import { COMMANDS, executeCommand, tell } from "./commands";
import { TRIGGER_CHARACTERS } from "./completion";
import { pathOf } from "./documents";
import { UNTITLED, untitledIn } from "./folders";
import { Inbox } from "./inbox";
import { listenForMcp } from "./mcp";
import {
  CARD,
  type CardParams,
  CHECK_WORKSPACE,
  type CheckWorkspaceParams,
  MIGRATE,
  MIGRATION_NOTES,
  type MigrateParams,
  type MigrationNotesParams,
  MODELS,
  REPORT,
  type ReportParams,
} from "./protocol";
import { Publisher } from "./publisher";
import type { AnswerOf, ParamsOf, Question } from "./questions";
import { openSession, type Session } from "./session";
import { SettingsLoader, settingsProblems } from "./settings";
import { listenToDocuments } from "./sync";
import { Threads } from "./threads";
import { checkWorkspace, type Job, migrate, migrationNotes, modelChoices } from "./workspace";

const WATCHERS = [
  {
    globPattern:
      "**/*.{json,jsonc,jsonl,ndjson,ts,tsx,mts,cts,js,jsx,mjs,cjs,py,ipynb,sh,bash,zsh,yaml,yml,toml,lock,txt}",
    kind: WatchKind.Change,
  },
  // A folder that is moved or deleted is reported alone, without the files in it.
  { globPattern: "**/*", kind: WatchKind.Create | WatchKind.Delete },
];

/** Folders that tools write to all the time, and that no check reads. */
const CHURN = /\/(?:\.git|__pycache__)(?:\/|$)/;

export function startServer(): void {
  const inbox = new Inbox();
  const connection = createConnection({ messageStrategy: inbox.messageStrategy });
  connection.onInitialize(async (params) => {
    const session = await openSession({
      capabilities: params.capabilities,
      options: params.initializationOptions ?? {},
    });
    new Server(connection, inbox, session, params).listen();
    return { capabilities: capabilitiesFor(session), serverInfo: { name: "toolvet" } };
  });
  connection.listen();
}

function capabilitiesFor({ capabilities }: Session): ServerCapabilities {
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    notebookDocumentSync: { notebookSelector: [{ notebook: "*", cells: [{ language: "python" }] }] },
    completionProvider: { triggerCharacters: TRIGGER_CHARACTERS },
    hoverProvider: true,
    codeActionProvider: capabilities.textDocument?.codeAction?.codeActionLiteralSupport
      ? { codeActionKinds: ACTION_KINDS }
      : true,
    codeLensProvider: { resolveProvider: false },
    executeCommandProvider: { commands: COMMANDS },
    diagnosticProvider: capabilities.textDocument?.diagnostic && {
      identifier: "toolvet",
      interFileDependencies: true,
      workspaceDiagnostics: false,
    },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

class Server {
  private readonly threads: Threads;
  private readonly checks: Checks;
  private readonly publisher: Publisher;
  private readonly settings: SettingsLoader;
  private toldProblems: ReadonlySet<string> = new Set();

  constructor(
    private readonly connection: Connection,
    private readonly inbox: Inbox,
    private readonly session: Session,
    { workspaceFolders, rootUri }: InitializeParams,
  ) {
    const folderUris = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    this.threads = new Threads(session);
    this.checks = new Checks(session, this.threads, this.ready);
    this.publisher = new Publisher(connection, session, this.threads, this.checks, this.ready);
    this.settings = new SettingsLoader(connection, session.capabilities, folderUris, (settings) => {
      this.publisher.change({ kind: "settings", settings });
      this.tellSettingsProblems();
    });
  }

  listen(): void {
    this.listenForChanges();
    this.listenForQuestions();
    this.listenForCommands();
    listenForMcp(this.connection, this.session.host, this.ready);
  }

  /** The settings have arrived, and so have the edits that were on their way. */
  private readonly ready = (): Promise<void> => this.inbox.drained().then(() => this.settings.loaded());

  private listenForChanges(): void {
    const { connection, settings } = this;
    const { workspace } = this.session.capabilities;
    const isWatching = workspace?.didChangeWatchedFiles?.dynamicRegistration === true;
    listenToDocuments(
      connection,
      (change) => this.publisher.change(change),
      (path) => (isWatching ? this.publisher.change({ kind: "disk", path }) : void this.lookAgain(path)),
    );
    connection.onDidChangeConfiguration((change) => settings.reload(change.settings));
    connection.onDidChangeWatchedFiles(({ changes }) => {
      for (const { uri } of changes) if (!CHURN.test(uri)) this.publisher.change({ kind: "disk", path: pathOf(uri) });
    });
    connection.onInitialized(() => {
      settings.reload();
      if (isWatching)
        connection.client
          .register(DidChangeWatchedFilesNotification.type, { watchers: WATCHERS })
          .catch((error) => connection.console.warn(String(error)));
      if (!workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
        const gone = removed.map(({ uri }) => pathOf(uri));
        const kept = settings.folderUris.filter((uri) => !gone.includes(pathOf(uri)));
        settings.folderUris = [...kept, ...added.map(({ uri }) => uri)];
        settings.reload();
      });
    });
  }

  /** Nothing tells us of changes on disk, so a save is the moment to look again at what a document rests on. */
  private async lookAgain(saved: string): Promise<void> {
    await this.ready();
    const { dependencies } = await this.checks.of(saved);
    for (const path of [...dependencies, `/${CONFIG_FILE_NAME}`]) this.publisher.change({ kind: "disk", path });
  }

  /** The status item is easy to miss, and other editors have none. */
  private tellSettingsProblems(): void {
    const { session } = this;
    const paths = [UNTITLED, ...session.folders.paths.map(untitledIn)];
    const problems = new Set(paths.flatMap((path) => settingsProblems(session, path)));
    for (const problem of problems)
      if (!this.toldProblems.has(problem)) tell(this.connection, problem, MessageType.Warning);
    this.toldProblems = problems;
  }

  private listenForQuestions(): void {
    const { connection } = this;
    const { documents, host, capabilities } = this.session;
    // A person is waiting for these two, and an editor keeps its suggestions while they type on.
    const loaded = (): Promise<void> => this.settings.loaded();
    connection.onCompletion((params, token) => this.ask("complete", params, params.textDocument.uri, token, loaded));
    connection.onHover((params, token) => this.ask("hover", params, params.textDocument.uri, token, loaded));
    connection.onCodeAction((params, token) => {
      const { uri } = params.textDocument;
      // A fix must suit every request that uses the file.
      return this.ask("codeActions", params, uri, token, () =>
        this.checks.final(documents.editable(uri)?.owner ?? uri),
      );
    });
    connection.onCodeLens((params, token) => this.ask("codeLenses", params, params.textDocument.uri, token));
    connection.onRequest(REPORT, (params: ReportParams, token) => this.ask("report", params, params.uri, token));
    connection.onRequest(CARD, (params: CardParams, token) => this.ask("card", params, params.uri, token));
    connection.languages.diagnostics.on(async ({ textDocument }): Promise<DocumentDiagnosticReport> => {
      await this.ready();
      const editable = documents.editable(textDocument.uri);
      if (!editable) return { kind: "full", items: [] };
      const { owner, file } = editable;
      const first = await this.checks.of(owner);
      // A client that cannot be asked to pull again waits for the rest, where that is not felt.
      const waits =
        first.isProvisional && !capabilities.workspace?.diagnostics?.refreshSupport && host.isSmallProject(owner);
      const { diagnostics } = waits ? await this.checks.final(owner) : first;
      return { kind: "full", items: diagnostics.get(file.path) ?? [] };
    });
  }

  /** A question is dropped once it is cancelled, or its text has been edited. */
  private async ask<Name extends Question>(
    name: Name,
    params: ParamsOf<Name>,
    uri: string,
    token: CancellationToken,
    turn: () => Promise<unknown> = this.ready,
  ): Promise<AnswerOf<Name> | null> {
    const { documents } = this.session;
    const asked = documents.editable(uri);
    await turn();
    const isWanted = (): boolean => !token.isCancellationRequested && documents.editable(uri)?.file === asked?.file;
    return this.threads.ask(asked?.owner ?? uri, name, params, isWanted);
  }

  private listenForCommands(): void {
    const { connection, session } = this;
    const job = async ({ workDoneToken }: CheckWorkspaceParams, token: CancellationToken): Promise<Job> => {
      await this.ready();
      return { token, progress: connection.window.attachWorkDoneProgress(workDoneToken), pause: this.ready };
    };
    connection.onExecuteCommand((params) => executeCommand(connection, params));
    connection.onRequest(MODELS, () => this.settings.loaded().then(() => modelChoices(session)));
    connection.onRequest(MIGRATE, async (params: MigrateParams, token) =>
      migrate(session, params, await job(params, token)),
    );
    connection.onRequest(MIGRATION_NOTES, async (params: MigrationNotesParams, token) =>
      migrationNotes(session, params, await job(params, token)),
    );
    connection.onRequest(CHECK_WORKSPACE, async (params: CheckWorkspaceParams, token) =>
      checkWorkspace(session, this.publisher, await job(params, token)),
    );
  }
}
