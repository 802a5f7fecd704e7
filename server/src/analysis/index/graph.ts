import { getOrAdd } from "../../values/memo";

/** Which files lead to which, both ways. One file's edges can be replaced without touching the others. */
export class Graph {
  private readonly forward = new Map<string, readonly string[]>();
  private readonly backward = new Map<string, Set<string>>();

  has(path: string): boolean {
    return this.forward.has(path);
  }

  set(path: string, targets: readonly string[]): void {
    this.delete(path);
    this.forward.set(path, targets);
    for (const target of targets) getOrAdd(this.backward, target, () => new Set()).add(path);
  }

  delete(path: string): void {
    for (const target of this.from(path)) this.backward.get(target)?.delete(path);
    this.forward.delete(path);
  }

  from(path: string): readonly string[] {
    return this.forward.get(path) ?? [];
  }

  /** Sorted, so that nothing depends on the order in which files were seen. */
  to(path: string): string[] {
    return [...(this.backward.get(path) ?? [])].sort();
  }
}

/** The starts and all that they lead to, the nearest first. */
export function reachable(starts: Iterable<string>, next: (path: string) => Iterable<string>): Set<string> {
  const found = new Set(starts);
  for (const path of found) for (const other of next(path)) found.add(other);
  return found;
}

/** The same paths, each before all that it leads to, as far as no cycle stands in the way. */
export function sourcesFirst(paths: readonly string[], next: (path: string) => readonly string[]): string[] {
  const finished: string[] = [];
  const entered = new Set<string>();
  const pending = paths.map((path) => ({ path, isDone: false }));
  for (let top = pending.pop(); top; top = pending.pop()) {
    if (top.isDone) finished.push(top.path);
    if (entered.has(top.path)) continue;
    entered.add(top.path);
    pending.push({ ...top, isDone: true });
    for (const path of next(top.path)) pending.push({ path, isDone: false });
  }
  const wanted = new Set(paths);
  return finished.reverse().filter((path) => wanted.has(path));
}
