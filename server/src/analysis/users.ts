/** The other files whose requests are made, in part, of what a file holds. */
import type { Footprint } from "./footprint";
import type { Project } from "./project";

export interface User {
  readonly path: string;
  readonly footprint: Footprint;
}

export interface Users {
  readonly users: readonly User[];
  /** The files through which any entry reaches it. */
  readonly dependents: readonly string[];
  /** Every entry that reaches it, used or not. Undefined where not all have been run. */
  readonly reachers?: readonly User[];
  /** Some were not run, so as to answer at once. */
  readonly isProvisional: boolean;
}

const NONE: Users = { users: [], dependents: [], isProvisional: false };

export function usersOf(project: Project, path: string): Users {
  if (project.reach === "file") return NONE;
  if (!project.mayReadAll(path)) return { ...NONE, isProvisional: true };
  // An edit that is being tried out is judged by those who use the file now.
  const { unedited } = project;
  const dependents = [...project.index.dependentsOf(path)].slice(1);
  const candidates = dependents.filter((other) => project.index.isEntry(other));
  const postponed = project.reach === "nearby" ? postponable(unedited, candidates, path) : new Set();
  const all = candidates.flatMap((other) => {
    const footprint = postponed.has(other) ? project.entries.latest(other) : footprintNow(unedited, other);
    return footprint ? [{ path: other, footprint }] : [];
  });
  return {
    users: all.filter(({ footprint }) => footprint.involved.has(path)),
    dependents,
    reachers: all.length === candidates.length ? all : undefined,
    isProvisional: postponed.size > 0,
  };
}

/** The entries that reach a file, and have not been run as they are now. */
export function usersToRun(project: Project, path: string): string[] {
  const { index, entries } = project;
  return [...index.dependentsOf(path)].filter((other) => index.isEntry(other) && !entries.current(project, other));
}

/** Does in small steps what `nearby` leaves out, after which it leaves out nothing. */
export function* catchUp(project: Project, path: string): Generator<void, void> {
  yield* project.index.build(path);
  for (const other of usersToRun(project, path)) {
    footprintNow(project, other);
    yield;
  }
}

/** The stale ones, but for those that found a mistake in the file, so that no finding flickers, or else the nearest. */
function postponable(project: Project, candidates: readonly string[], path: string): Set<string> {
  const { entries } = project;
  const stale = candidates.filter((other) => !entries.current(project, other));
  const clean = stale.filter((other) => !entries.latest(other)?.faulty.has(path));
  const nearest = clean.find((other) => entries.latest(other)?.involved.has(path) ?? true);
  return new Set(clean.length < stale.length ? clean : clean.filter((other) => other !== nearest));
}

function footprintNow(project: Project, path: string): Footprint | undefined {
  const known = project.entries.current(project, path);
  const document = known ? undefined : project.document(path);
  if (document) project.entries.run(project, document);
  return known ?? (document && project.entries.latest(path));
}
