/** Keeps what the editor shows up to date: the open documents, and after a workspace check the closed files too. */
import type { Connection, Diagnostic } from "vscode-languageserver/node";
import { isConfigFile } from "../config/config";
import { type FoundFiles, findFiles, isInInstalledFolder } from "../host";
import type { Checks } from "./checks";
import type { FileCheck } from "./diagnostics";
import { STATUS } from "./protocol";
import { type Change, isStale, type Session } from "./session";

export class Publisher {
  /** Files that are shown also while they are closed, with what each rests on. */
  private followed = new Map<string, readonly string[]>();
  private followsWorkspace = false;
  private isListStale = false;
  private readonly dueOpen = new Set<string>();
  private readonly dueClosed = new Set<string>();
  private readonly running = new Set<string>();
  private isFlushing = false;
  /** By document, the URIs that show something of it. */
  private readonly shown = new Map<string, readonly string[]>();

  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
    private readonly checks: Checks,
    private readonly ready: () => Promise<void>,
  ) {}

  changed(change: Change): void {
    const { documents } = this.session;
    const { kind, path } = change;
    const stale = this.checks.invalidate(path);
    for (const one of kind === "disk" || path === undefined ? stale : [path, ...stale]) this.dueOpen.add(one);
    // Closed files follow saves, not keystrokes: there may be thousands of them.
    if (kind !== "text" && kind !== "cells") {
      for (const [one, dependencies] of this.followed)
        if (isStale([one, ...dependencies], path)) this.dueClosed.add(one);
      this.isListStale ||= kind !== "closed" && this.mayChangeList(path);
    }
    // A client asks again by itself only for the document or cell that was edited.
    if (stale.some((one) => documents.get(one) && (one !== path || kind === "cells"))) this.askToRefresh();
    void this.flush();
  }

  /** From now on every file of the workspace is kept up to date. The caller shows each for the first time. */
  followWorkspace(): FoundFiles {
    const found = this.listFiles();
    this.followsWorkspace = true;
    for (const path of found.files) this.dueClosed.delete(path);
    void this.flush();
    return found;
  }

  /** Checks a file and shows the result. */
  async show(path: string): Promise<FileCheck> {
    const check = await this.checks.of(path);
    const isOpen = this.session.documents.get(path) !== undefined;
    const isPulled = this.session.capabilities.textDocument?.diagnostic !== undefined;
    const hasAny = [...check.diagnostics.values()].some(({ length }) => length > 0);
    if (this.followed.has(path)) this.followed.set(path, check.dependencies);
    this.publish(path, (isOpen ? !isPulled : this.followed.has(path) && hasAny) ? check.diagnostics : new Map());
    if (!isOpen) return check;
    if (check.failures.length > 0) this.connection.console.error(`${path}: ${check.failures.join("; ")}`);
    if (check.faultyConfig && !this.followed.has(check.faultyConfig)) {
      this.followed.set(check.faultyConfig, []);
      await this.show(check.faultyConfig);
    }
    if (check.status) void this.connection.sendNotification(STATUS, check.status);
    return check;
  }

  private mayChangeList(changed: string | undefined): boolean {
    if (changed === undefined || isConfigFile(changed)) return true;
    const folder = this.session.folders.around(changed);
    return (
      this.followsWorkspace &&
      folder !== undefined &&
      !this.followed.has(changed) &&
      !isInInstalledFolder(changed.slice(folder.length))
    );
  }

  private listFiles(): FoundFiles {
    const found = findFiles(this.session.folders.paths, { configs: this.session.host.configs });
    this.follow([...found.files, ...found.configProblems.map(({ at }) => at.file.path)]);
    return found;
  }

  private follow(paths: readonly string[]): void {
    const before = this.followed;
    this.followed = new Map(paths.map((path) => [path, before.get(path) ?? []]));
    for (const path of paths) if (!before.has(path)) this.dueClosed.add(path);
    for (const path of before.keys()) if (!this.followed.has(path)) this.dueClosed.add(path);
  }

  /** Edits that are already waiting are read first, so that a burst of them is checked once. */
  private async flush(): Promise<void> {
    if (this.isFlushing) return;
    this.isFlushing = true;
    while (this.dueOpen.size + this.dueClosed.size > 0 || this.isListStale) {
      await this.ready();
      const [path] = this.dueOpen.size > 0 || this.isListStale ? this.dueOpen : this.dueClosed;
      if (path !== undefined) this.refresh(path);
      else if (this.isListStale) this.listAgain();
    }
    this.isFlushing = false;
  }

  private listAgain(): void {
    this.isListStale = false;
    if (this.followsWorkspace) this.listFiles();
    else this.follow([...this.followed.keys()].filter((path) => this.session.folders.around(path) !== undefined));
  }

  /** It does not wait for a large file, whose running check sees later changes by itself. */
  private refresh(path: string): void {
    this.dueOpen.delete(path);
    this.dueClosed.delete(path);
    if (!this.session.documents.get(path) && !this.followed.has(path)) this.publish(path, new Map());
    else if (!this.running.has(path)) {
      this.running.add(path);
      void this.show(path).finally(() => this.running.delete(path));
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
