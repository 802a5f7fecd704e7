import type { Analysis } from "../analysis/analyze";
import type { Project } from "../analysis/project";
import { catchUp } from "../analysis/users";
import { isConfigFile } from "../config/config";

/** How long a keystroke may have to wait for work on other files, but for one that is under way. */
const SLICE_MS = 2;

/** The analysis of each open document, kept until something that it rests on changes. */
export class Analyses {
  private readonly current = new Map<string, Analysis>();
  private readonly catchingUp = new Map<string, Generator<void, void>>();

  constructor(private readonly project: Project) {}

  /** At once, and so perhaps provisional. */
  of(path: string): Analysis | undefined {
    return this.current.get(path) ?? this.keep(path, this.project.withReach("nearby"));
  }

  /** Reads a little more of the files that may use this one. True once its analysis leaves nothing out. */
  advance(path: string): boolean {
    const steps = this.catchingUp.get(path) ?? catchUp(this.project, path);
    this.catchingUp.set(path, steps);
    for (const end = performance.now() + SLICE_MS; !steps.next().done; ) if (performance.now() > end) return false;
    this.catchingUp.delete(path);
    if (this.current.get(path)?.isProvisional) this.keep(path, this.project);
    return true;
  }

  invalidate(changed: string | undefined): void {
    this.catchingUp.clear();
    for (const [path, { dependencies }] of this.current)
      if (isStale(path, dependencies, changed)) this.current.delete(path);
  }

  private keep(path: string, project: Project): Analysis | undefined {
    const analysis = project.analyze(path);
    if (analysis) this.current.set(path, analysis);
    return analysis;
  }
}

/** Whether what is known of a file is out of date once a file or folder has changed, or without one anything. */
export function isStale(path: string, dependencies: readonly string[], changed: string | undefined): boolean {
  if (changed === undefined || isConfigFile(changed)) return true;
  const prefix = `${changed}/`;
  const isChanged = (file: string): boolean => file === changed || file.startsWith(prefix);
  return isChanged(path) || dependencies.some(isChanged);
}
