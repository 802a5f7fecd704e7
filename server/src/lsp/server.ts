/** Wires the protocol to the features. */
import { setFlagsFromString } from "node:v8";
import {
  type Connection,
  createConnection,
  DidChangeWatchedFilesNotification,
  type DocumentDiagnosticReport,
  type InitializeParams,
  type ServerCapabilities,
  TextDocumentSyncKind,
} from "vscode-languageserver/node";
import { type Document, Project } from "../analysis/project";
import { CONFIG_FILE_NAME } from "../config/config";
import { createDiskHost } from "../host";
import { ACTION_KINDS, codeActions, TELL_COMMAND, tellCaveat } from "./actions";
import { complete, TRIGGER_CHARACTERS } from "./completion";
import { diagnosticsOf, Publisher } from "./diagnostics";
import { Documents, pathOf } from "./documents";
import { codeLenses, hover, report } from "./lookups";
import { CHECK_WORKSPACE, type CheckWorkspaceParams, MIGRATE, type MigrateParams, MODELS, REPORT } from "./protocol";
import { Analyses, isStale, type Session } from "./session";
import { WorkspaceSettings } from "./settings";
import { checkWorkspace, migrate, modelChoices } from "./workspace";

const WATCHED_FILES = "**/*.{json,jsonc,jsonl,ts,tsx,mts,cts,js,jsx,mjs,cjs,py,ipynb,sh}";

export function startServer(): void {
  // Optimising the grammars costs more time and memory than it would ever save on single edits.
  setFlagsFromString("--liftoff-only");
  // The server lives as long as the window, mostly idle.
  setFlagsFromString("--optimize-for-size");
  const connection = createConnection();
  connection.onInitialize(async (params) => {
    const session = await openSession(connection, params);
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
    codeActionProvider: { codeActionKinds: ACTION_KINDS },
    codeLensProvider: { resolveProvider: false },
    executeCommandProvider: { commands: [TELL_COMMAND] },
    diagnosticProvider: capabilities.textDocument?.diagnostic && {
      identifier: "toolvet",
      interFileDependencies: true,
      workspaceDiagnostics: false,
    },
    workspace: { workspaceFolders: { supported: true, changeNotifications: true } },
  };
}

async function openSession(connection: Connection, params: InitializeParams): Promise<Session> {
  const { capabilities } = params;
  const folderUris = params.workspaceFolders?.map(({ uri }) => uri) ?? (params.rootUri ? [params.rootUri] : []);
  const settings = new WorkspaceSettings(connection, capabilities, folderUris);
  const host = createDiskHost((path) => settings.of(path));
  const project = await Project.create(host);
  const analyses = new Analyses(project);
  const isWatching = capabilities.workspace?.didChangeWatchedFiles?.dynamicRegistration === true;

  /** Without `changed`, everything. */
  function recheck(changed?: string): void {
    const stale = analyses.invalidate(changed);
    publisher.schedule(changed === undefined ? stale : [changed, ...stale]);
    // A client asks again by itself only for the document or cell that was edited.
    if (stale.every((path) => path === changed && !documents.get(path)?.cells)) return;
    if (publisher.isPulled && capabilities.workspace?.diagnostics?.refreshSupport)
      void connection.sendRequest("workspace/diagnostic/refresh").catch(logFailure);
    if (capabilities.workspace?.codeLens?.refreshSupport)
      void connection.sendRequest("workspace/codeLens/refresh").catch(logFailure);
  }

  /** Closed files follow saves, not keystrokes: there may be hundreds of them. */
  function recheckWithClosed(changed?: string): void {
    recheck(changed);
    for (const [path, dependencies] of publisher.checked)
      if (isStale([path, ...dependencies], changed)) publisher.schedule([path]);
  }

  function changedOnDisk(path: string): void {
    host.invalidate(path);
    project.changedOnDisk(path);
    recheckWithClosed(path);
  }

  /** Nothing tells us of changes on disk, so a save is the moment to look again at what a document rests on. */
  function lookAgain(path: string): void {
    for (const dependency of [...(analyses.of(path)?.dependencies ?? []), `/${CONFIG_FILE_NAME}`])
      host.invalidate(dependency);
    project.changedOnDisk();
    recheckWithClosed();
  }

  function logFailure(error: unknown): void {
    connection.console.warn(String(error));
  }

  const documents = new Documents(connection, {
    changed(document: Document) {
      project.open(document);
      recheck(document.path);
    },
    saved: (path) => (isWatching ? changedOnDisk(path) : lookAgain(path)),
    closed({ path }: Document) {
      project.close(path);
      changedOnDisk(path);
    },
  });
  const session: Session = {
    connection,
    capabilities,
    options: params.initializationOptions ?? {},
    documents,
    settings,
    host,
    project,
    analyses,
  };
  const publisher = new Publisher(session);

  connection.onInitialized(() => {
    void settings.reload();
    if (isWatching)
      connection.client
        .register(DidChangeWatchedFilesNotification.type, { watchers: [{ globPattern: WATCHED_FILES }] })
        .catch(logFailure);
    if (!capabilities.workspace?.workspaceFolders) return;
    connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) => {
      settings.folderUris = [
        ...settings.folderUris.filter((uri) => !removed.some((folder) => folder.uri === uri)),
        ...added.map(({ uri }) => uri),
      ];
      void settings.reload().then(() => recheckWithClosed());
    });
  });
  connection.onDidChangeConfiguration(
    (change) => void settings.reload(change.settings).then(() => recheckWithClosed()),
  );
  connection.onDidChangeWatchedFiles(({ changes }) => {
    for (const { uri } of changes) changedOnDisk(pathOf(uri));
  });
  listenForRequests(session, publisher);
  return session;
}

function listenForRequests(session: Session, publisher: Publisher): void {
  const { connection, documents, analyses, settings } = session;
  const job = (params: CheckWorkspaceParams): ReturnType<typeof connection.window.attachWorkDoneProgress> =>
    connection.window.attachWorkDoneProgress(params.workDoneToken);
  // An analysis is kept, so none may be made before the settings that it rests on have arrived.
  const onceSettled =
    <Params, Result>(answer: (current: Session, params: Params) => Result) =>
    (params: Params): Promise<Result> =>
      settings.loaded.then(() => answer(session, params));
  connection.onCompletion(onceSettled(complete));
  connection.onHover(onceSettled(hover));
  connection.onCodeAction(onceSettled(codeActions));
  connection.onCodeLens(onceSettled(codeLenses));
  connection.onExecuteCommand((params) => tellCaveat(session, params.arguments));
  connection.languages.diagnostics.on(async ({ textDocument }): Promise<DocumentDiagnosticReport> => {
    await settings.loaded;
    const editable = documents.editable(textDocument.uri);
    const analysis = editable && analyses.of(editable.owner);
    return {
      kind: "full",
      items: (editable && analysis && diagnosticsOf(session, analysis).get(editable.file.path)) || [],
    };
  });
  connection.onRequest(REPORT, onceSettled(report));
  connection.onRequest(MODELS, () => modelChoices(session));
  connection.onRequest(MIGRATE, (params: MigrateParams, token) =>
    migrate(session, params, { token, progress: job(params) }),
  );
  connection.onRequest(CHECK_WORKSPACE, (params: CheckWorkspaceParams, token) =>
    checkWorkspace(session, publisher, { token, progress: job(params) }),
  );
}
