/** Moves a code base to another model: first the ids, then what must follow, then what is left to a person. */
import type { Analysis } from "../../analysis/analyze";
import type { Project } from "../../analysis/project";
import type { ModelSpec } from "../../catalog/types";
import { groupBy } from "../../values/group";
import type { TextEdit } from "../../values/source";
import { bringToolsAlong } from "./follow";
import { changeIds } from "./ids";
import { noteLeftovers } from "./leftovers";
import { Migration, type MigrationOptions } from "./migration";
import { listNotes, type NoteLists } from "./notes";
import { noteRemaining } from "./remaining";
import { type Survey, survey } from "./survey";

export type { MigrationOptions } from "./migration";
export { headedNotes, type Note } from "./notes";

/** The places of its notes lie in the text as it is after the migration. */
export interface MigrationResult extends NoteLists {
  readonly project: Project;
  /** The model of each id that was changed. */
  readonly replaced: readonly string[];
  /** The other models that requests sent, with how many ids each had. */
  readonly found: readonly { readonly model: ModelSpec; readonly ids: number }[];
  /** The result once these edits have taken some of the changes back. */
  without(reversals: readonly TextEdit[]): Generator<void, MigrationResult>;
}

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
  return yield* review(migration);
}

/** Leaves `edited` as it is, so that some of its changes can be taken back and the rest reviewed anew. */
function* review(edited: Migration): Generator<void, MigrationResult> {
  const migration = edited.without([]);
  yield* noteLeftovers(migration, yield* noteRemaining(migration));
  const { project, files, replaced, notes } = migration;
  const sent = [...files.values()]
    .flatMap(({ ids }) => ids)
    .filter(({ role, match }) => role === "model" && !migration.isTarget(match));
  return {
    ...listNotes(notes, project),
    project,
    replaced: replaced.map(({ model }) => model),
    found: [...groupBy(sent, ({ match }) => match.spec)].flatMap(([model, ids]) =>
      model ? [{ model, ids: new Set(ids.map(({ place }) => place)).size }] : [],
    ),
    without: (reversals) => review(edited.without(reversals)),
  };
}
