import { isStale } from "./analyses";
import { type FileCheck, failedCheck } from "./diagnostics";
import type { Session } from "./session";
import type { Threads } from "./threads";

interface Entry {
  readonly result: Promise<FileCheck | null>;
  /** Not known while the check runs, when any change may concern it. */
  dependencies?: readonly string[];
}

/** The check of each open document, kept until something that it rests on changes. */
export class Checks {
  private readonly entries = new Map<string, Entry>();

  constructor(
    private readonly session: Session,
    private readonly threads: Threads,
    /** Settles when no waiting message can outdate a check. */
    private readonly ready: () => Promise<void>,
  ) {}

  /** Of the file as it is when the answer comes. That of an open document may be provisional. */
  async of(path: string): Promise<FileCheck> {
    const entry: Entry = this.entries.get(path) ?? { result: this.run(path) };
    this.entries.set(path, entry);
    const check = await entry.result;
    if (!check || this.entries.get(path) !== entry) return this.ready().then(() => this.of(path));
    entry.dependencies = check.dependencies;
    if (!this.session.documents.get(path)) this.entries.delete(path);
    return check;
  }

  /** The check that leaves nothing out. Other questions are answered while it is made. */
  async final(path: string): Promise<FileCheck> {
    const isOpen = (): boolean => this.session.documents.get(path) !== undefined;
    for (let isFirstTurn = true; ; isFirstTurn = false) {
      if (isOpen() || !isFirstTurn) await this.ready();
      const check = isOpen() ? await this.of(path) : undefined;
      if (check && !check.isProvisional) return check;
      // The check meets a failure again, and reports it.
      if (await this.threads.ask(path, "advance", path, () => true).catch(() => true)) break;
    }
    this.entries.delete(path);
    return this.of(path);
  }

  /** Whether a change of the other file outdates it in any case. */
  restsOn(path: string, other: string | undefined): boolean {
    const dependencies = this.entries.get(path)?.dependencies;
    return !dependencies || isStale(path, dependencies, other);
  }

  /** Forgets what rests on a file or folder, or without one everything. Gives the paths that it forgot. */
  invalidate(changed: string | undefined): string[] {
    const stale = [...this.entries.keys()].filter((path) => this.restsOn(path, changed));
    for (const path of stale) this.entries.delete(path);
    return stale;
  }

  private run(path: string): Promise<FileCheck | null> {
    return this.threads
      .ask(path, "checkFile", path, () => true)
      .catch((error: Error) => failedCheck(this.session, path, `Toolvet failed on it: ${error.message}`));
  }
}
