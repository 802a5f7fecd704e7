import { type FileCheck, failedCheck } from "./diagnostics";
import { isStale, type Session } from "./session";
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

  /** Of the file as it is when the answer comes. */
  async of(path: string): Promise<FileCheck> {
    const entry: Entry = this.entries.get(path) ?? { result: this.run(path) };
    this.entries.set(path, entry);
    const check = await entry.result;
    if (!check || this.entries.get(path) !== entry) return this.ready().then(() => this.of(path));
    entry.dependencies = check.dependencies;
    if (!this.session.documents.get(path)) this.entries.delete(path);
    return check;
  }

  /** Forgets what rests on a file or folder, or without one everything. Gives the paths that it forgot. */
  invalidate(changed: string | undefined): string[] {
    const stale = [...this.entries]
      .filter(([path, { dependencies }]) => !dependencies || isStale([path, ...dependencies], changed))
      .map(([path]) => path);
    for (const path of stale) this.entries.delete(path);
    return stale;
  }

  private run(path: string): Promise<FileCheck | null> {
    return this.threads
      .ask(path, "checkFile", path, () => true)
      .catch((error: Error) => failedCheck(this.session, path, `Toolvet failed on it: ${error.message}`));
  }
}
