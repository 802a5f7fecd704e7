/** Keeps what the editor shows up to date: the open documents, and after a workspace check the closed files too. */
import { isDeepStrictEqual } from "node:util";
import type { Connection, Diagnostic } from "vscode-languageserver/node";
import type { FoundFiles } from "../host";
import type { Checks } from "./checks";
import { ClosedFiles } from "./closed-files";
import { type FileCheck, NO_CHECK } from "./diagnostics";
import { STATUS } from "./protocol";
import type { Change, Session } from "./session";
import type { Threads } from "./threads";

/** The parts of a check that the editor does not see. */
const UNSEEN = { dependencies: [], isProvisional: false };

export class Publisher {
  private readonly closed: ClosedFiles;
  /** Changed files, which may have begun to use an open document. */
  private readonly unexamined = new Set<string>();
  private readonly dueOpen = new Set<string>();
  private readonly dueClosed = new Set<string>();
  private isFlushing = false;
  /** By file, the turn of `show` that speaks for it. */
  private readonly showing = new Map<string, object>();
  /** By document, the URIs that show something of it. */
  private readonly shown = new Map<string, readonly string[]>();

  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
    private readonly threads: Threads,
    private readonly checks: Checks,
    private readonly ready: () => Promise<void>,
  ) {
    this.closed = new ClosedFiles(session, (path) => this.schedule(path));
  }

  change(change: Change): void {
    const { documents } = this.session;
    const { kind, path } = change;
    this.threads.apply(change);
    const stale = this.checks.invalidate(path);
    for (const one of kind === "disk" || path === undefined ? stale : [path, ...stale]) this.schedule(one);
    if (path !== undefined && kind !== "affected") this.unexamined.add(path);
    if (kind === "closed" || kind === "disk" || kind === "settings") this.closed.changed(path);
    // A client asks again by itself only for the document or cell that was edited.
    if (stale.some((one) => documents.get(one) && (one !== path || kind !== "text"))) this.askToRefresh();
    void this.flush();
  }

  /** From now on every file of the workspace is kept up to date. The caller shows each for the first time. */
  followWorkspace(): FoundFiles {
    const found = this.closed.list();
    for (const path of found.files) this.dueClosed.delete(path);
    return found;
  }

  /** Checks a file and shows the result: that of an open document at once, and again if other files add to it. */
  async show(path: string): Promise<FileCheck> {
    const { checks, session } = this;
    const turn = {};
    const isLatest = (): boolean => this.showing.get(path) === turn;
    this.showing.set(path, turn);
    this.dueOpen.delete(path);
    this.dueClosed.delete(path);
    const first = session.documents.get(path) ? await checks.of(path) : undefined;
    if (first && isLatest()) this.present(path, first);
    const isUnfinished = first ? first.isProvisional && isLatest() : this.closed.isWorthChecking(path);
    const check = isUnfinished ? await checks.final(path) : (first ?? NO_CHECK);
    if (!isLatest()) return check;
    this.showing.delete(path);
    if (first && isDeepStrictEqual({ ...first, ...UNSEEN }, { ...check, ...UNSEEN })) return check;
    this.present(path, check);
    if (first) this.askToRefresh();
    return check;
  }

  private present(path: string, check: FileCheck): void {
    const { documents, capabilities } = this.session;
    const isOpen = documents.get(path) !== undefined;
    const isPushed = isOpen
      ? capabilities.textDocument?.diagnostic === undefined
      : [...check.diagnostics.values()].some(({ length }) => length > 0);
    this.publish(path, isPushed ? check.diagnostics : new Map());
    this.closed.checked(path, check);
    if (!isOpen) return;
    if (check.failures.length > 0) this.connection.console.error(`${path}: ${check.failures.join("; ")}`);
    if (check.status) void this.connection.sendNotification(STATUS, check.status);
  }

  private schedule(path: string): void {
    (this.session.documents.get(path) ? this.dueOpen : this.dueClosed).add(path);
    void this.flush();
  }

  /** Edits that are already waiting are read first, so that a burst of them is checked once. */
  private async flush(): Promise<void> {
    const hasWork = (): boolean =>
      this.dueOpen.size + this.dueClosed.size + this.unexamined.size > 0 || this.closed.isListStale;
    if (this.isFlushing) return;
    this.isFlushing = true;
    while (hasWork()) {
      await this.ready();
      const [[open], [closed]] = [this.dueOpen, this.dueClosed];
      // Nothing waits for `show`, which may take long for a large file or project.
      if (open !== undefined) void this.show(open);
      else if (this.unexamined.size > 0) this.findAffected();
      else if (this.closed.isListStale) this.closed.list();
      else if (closed !== undefined) void this.show(closed);
    }
    this.isFlushing = false;
  }

  private findAffected(): void {
    const { documents, folders, host, project } = this.session;
    const changed = [...this.unexamined];
    this.unexamined.clear();
    // A folder is reported without its files, any of which may use an open document.
    const hasNewFolder = changed.some((path) => folders.covers(`${path}/`) && host.list(path).size > 0);
    for (const { path } of documents.all()) {
      const isNews = (other: string): boolean => !this.checks.restsOn(path, other) && project.mayAffect(other, path);
      if (hasNewFolder || changed.some(isNews)) this.change({ kind: "affected", path });
    }
  }

  private publish(path: string, byPath: ReadonlyMap<string, Diagnostic[]>): void {
    const { connection } = this;
    const { documents } = this.session;
    const uris = [...byPath.keys()].map((file) => documents.uriOf(file));
    for (const uri of this.shown.get(path) ?? [])
      if (!uris.includes(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
    for (const [file, diagnostics] of byPath) {
      const version = documents.versionOf(file) ?? undefined;
      void connection.sendDiagnostics({ uri: documents.uriOf(file), version, diagnostics });
    }
    if (uris.length > 0) this.shown.set(path, uris);
    else this.shown.delete(path);
  }

  private askToRefresh(): void {
    const { textDocument, workspace } = this.session.capabilities;
    const methods = [
      textDocument?.diagnostic && workspace?.diagnostics?.refreshSupport && "workspace/diagnostic/refresh",
      workspace?.codeLens?.refreshSupport && "workspace/codeLens/refresh",
    ];
    for (const method of methods)
      if (method) this.connection.sendRequest(method).catch((error) => this.connection.console.warn(String(error)));
  }
}
