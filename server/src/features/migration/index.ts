/** Moves a code base to another model: first the ids, then the tools that must follow, then what is left to a person. */
import type { Analysis } from "../../analysis/analyze";
import type { Project } from "../../analysis/project";
import { bringToolsAlong } from "./follow";
import { changeIds } from "./ids";
import { noteLeftovers } from "./leftovers";
import { Migration, type MigrationOptions, type MigrationResult } from "./migration";
import { noteRemaining } from "./remaining";
import { type Survey, survey } from "./survey";

export type { MigrationOptions, MigrationResult } from "./migration";
export type { Note } from "./notes";

/** A caller that analyses some of `paths` anyway passes `analyses`, so that they are not read twice. */
export function planMigration(
  project: Project,
  paths: readonly string[],
  options: MigrationOptions,
  analyses: Iterable<Analysis> = [],
): MigrationResult {
  const surveys = new Map<string, Survey>();
  for (const analysis of analyses) surveys.set(analysis.document.path, survey(analysis));
  const steps = migrationSteps(project, paths, options, surveys);
  for (;;) {
    const step = steps.next();
    if (step.done) return step.value;
  }
}

/** Yields once after reading each of `paths`, and then after each further step on a file that has requests. */
export function* migrationSteps(
  whole: Project,
  paths: readonly string[],
  options: MigrationOptions,
  surveys: Map<string, Survey> = new Map(),
): Generator<void, MigrationResult> {
  // Each request is judged in its own file, wherever its parts are written.
  const project = whole.withReach("file");
  for (const path of paths) {
    const analysis = surveys.has(path) ? undefined : project.analyze(path);
    if (analysis) surveys.set(path, survey(analysis));
    yield;
  }
  const migration = new Migration(project, surveys, options);
  yield* changeIds(migration);
  yield* bringToolsAlong(migration);
  yield* noteLeftovers(migration, yield* noteRemaining(migration));
  return migration.result();
}
