/** Which files are shown although they are closed, and when they are due again. */
import { isConfigFile } from "../config/config";
import { type FoundFiles, findFiles } from "../host";
import { isStale } from "./analyses";
import type { FileCheck } from "./diagnostics";
import type { Session } from "./session";

export class ClosedFiles {
  /** A file may have joined or left the workspace since it was listed. */
  isListStale = false;
  /** After a workspace check, its files with what each rests on. */
  private listed: Map<string, readonly string[]> | undefined;
  /** By a file that is open or listed, the others in which it meets a mistake. */
  private readonly alsoFaulty = new Map<string, FileCheck["alsoFaulty"]>();

  constructor(
    private readonly session: Session,
    private readonly onDue: (path: string) => void,
  ) {}

  /** On disk, or without a path in the settings. Closed files do not follow keystrokes: there may be thousands. */
  changed(changed: string | undefined): void {
    for (const others of this.alsoFaulty.values())
      for (const path of others.keys()) if (isStale(path, [], changed)) this.markDue(path);
    for (const [path, dependencies] of this.listed ?? []) if (isStale(path, dependencies, changed)) this.markDue(path);
    this.isListStale ||= this.mayChangeList(changed);
  }

  /** Those that have come or gone are due. */
  list(): FoundFiles {
    const found = findFiles(this.session.folders.paths, { configs: this.session.host.configs });
    const before = this.listed ?? new Map<string, readonly string[]>();
    const paths = [...found.files, ...found.configProblems.map(({ at }) => at.file.path)];
    const now = new Map(paths.map((path) => [path, before.get(path) ?? []]));
    for (const path of [...paths, ...before.keys()]) if (before.has(path) !== now.has(path)) this.markDue(path);
    this.listed = now;
    this.isListStale = false;
    return found;
  }

  /** A listed file that leads to no request can hold a mistake only if another file meets it. */
  isWorthChecking(path: string): boolean {
    const { project } = this.session;
    if ([...this.alsoFaulty.values()].some((others) => others.has(path))) return true;
    if (!this.listed?.has(path)) return false;
    return isConfigFile(path) || !project.document(path) || project.index.isEntry(path);
  }

  /** Of any file, open or not. */
  checked(path: string, check: FileCheck): void {
    if (this.listed?.has(path)) this.listed.set(path, check.dependencies);
    const before = this.alsoFaulty.get(path);
    const now = this.listed?.has(path) || this.session.documents.get(path) ? check.alsoFaulty : undefined;
    if (now?.size) this.alsoFaulty.set(path, now);
    else this.alsoFaulty.delete(path);
    for (const other of [...(before?.keys() ?? []), ...(now?.keys() ?? [])]) {
      // What a toolvet.json shows does not depend on who reads it.
      const isUpToDate = isConfigFile(other) && this.listed?.has(other);
      if (before?.get(other) !== now?.get(other) && !isUpToDate) this.markDue(other);
    }
  }

  private markDue(path: string): void {
    if (!this.session.documents.get(path)) this.onDue(path);
  }

  private mayChangeList(changed: string | undefined): boolean {
    if (!this.listed) return false;
    if (changed === undefined || isConfigFile(changed)) return true;
    return !this.listed.has(changed) && this.session.folders.covers(changed);
  }
}
