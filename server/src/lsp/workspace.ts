/** The two commands that go through every file of the workspace. */
import {
  type CancellationToken,
  LSPErrorCodes,
  ResponseError,
  type WorkDoneProgressReporter,
} from "vscode-languageserver/node";
import { mayConcernClaude } from "../analysis/analyze";
import type { ModelSpec } from "../catalog/types";
import { isConfigFile } from "../config/config";
import { headedNotes, type MigrationResult, migrationSteps } from "../features/migration";
import { findFiles, isUri } from "../host";
import { languageOfPath } from "../syntax/languages";
import { NO_CHECK } from "./diagnostics";
import { pathOf } from "./documents";
import { editsByFile, editsOfChange } from "./edits";
import { UNTITLED, untitledIn } from "./folders";
import type {
  MigrateParams,
  MigrationNote,
  MigrationNotesParams,
  MigrationPlan,
  ModelChoice,
  WorkspaceCheck,
} from "./protocol";
import type { Publisher } from "./publisher";
import type { Session } from "./session";
import { settingsProblems } from "./settings";

export interface Job {
  readonly token: CancellationToken;
  readonly progress: WorkDoneProgressReporter;
  /** Lets the server answer what has been asked meanwhile. */
  pause(): Promise<void>;
}

/** How long a job may keep the server from answering. */
const TURN_MS = 20;

export async function checkWorkspace(session: Session, publisher: Publisher, job: Job): Promise<WorkspaceCheck> {
  const { documents, folders } = session;
  const found = publisher.followWorkspace();
  const failures = [
    ...found.failures.map(({ path, reason }) => `${path}: ${reason}`),
    ...found.configProblems.map(
      ({ at, message }) => `${at.file.path}:${documents.rangeOf(at).start.line + 1}: ${message}`,
    ),
    ...new Set(folders.paths.flatMap((folder) => settingsProblems(session, untitledIn(folder)))),
  ];
  let findings = 0;
  async function* steps(): AsyncGenerator<void, void> {
    const pending = new Set(found.files);
    const checked = new Set<string>();
    for (const path of pending) {
      pending.delete(path);
      const check = await publisher.show(path);
      if (check !== NO_CHECK) checked.add(path);
      // A file with no sign of Claude is checked once another meets a mistake in it.
      for (const other of check.alsoFaulty.keys()) if (!checked.has(other) && !isConfigFile(other)) pending.add(other);
      failures.push(...check.failures.map((failure) => `${path}: ${failure}`));
      findings += check.findings;
      yield;
    }
  }
  await inTurns(steps(), "Checking tool declarations", found.files.length, job);
  return { files: found.files.length, findings, failures };
}

export function modelChoices(session: Session): ModelChoice[] {
  const { catalog } = session.host.optionsFor(UNTITLED);
  const isActive = (model: ModelSpec): boolean =>
    catalog.lifecycle(model, "claude_api", session.host.today()).state === "active";
  return catalog.models.filter(isActive).map(({ id, label }) => ({ id, label }));
}

const lastMigrations = new WeakMap<Session, MigrationResult>();

export async function migrate(session: Session, { model, from = [] }: MigrateParams, job: Job): Promise<MigrationPlan> {
  const { documents, project, host, folders } = session;
  const specOf = (id: string): ModelSpec => {
    const spec = host.optionsFor(UNTITLED).catalog.matchModel(id)?.spec;
    if (!spec) throw new ResponseError(LSPErrorCodes.RequestFailed, `"${id}" is not a model that Toolvet knows.`);
    return spec;
  };
  const target = specOf(model);
  const open = documents.all();
  const alone = folders.paths.length === 0 ? open.filter(mayConcernClaude).map(({ path }) => path) : [];
  const { files, settingsFiles } = findFiles(folders.paths, { configs: host.configs });
  const paths = [...files, ...alone].filter((path) => isUri(path) || languageOfPath(path));
  const result = await inTurns(
    migrationSteps(project, paths, { target, from: from.map(specOf), settingsFiles }),
    `Migrating to ${target.label}`,
    paths.length * 3,
    job,
  );
  if (open.some((document) => (documents.get(document.path) ?? document) !== document)) {
    throw new ResponseError(
      LSPErrorCodes.RequestFailed,
      "A file was edited while the migration was worked out. Run it again.",
    );
  }
  lastMigrations.set(session, result);
  return {
    models: result.found.map(({ model: { id, label }, ids }) => ({ id, label, ids })),
    files: editsByFile(session, result.project.changes().flatMap(editsOfChange)),
    notes: notesOf(session, result),
  };
}

export async function migrationNotes(
  session: Session,
  { files }: MigrationNotesParams,
  job: Job,
): Promise<MigrationNote[]> {
  const planned = lastMigrations.get(session);
  if (!planned) throw new ResponseError(LSPErrorCodes.RequestFailed, "No migration has been planned.");
  lastMigrations.delete(session);
  const texts = new Map(files.map(({ uri, text }) => [pathOf(uri), text]));
  const reversals = planned.project
    .changes()
    .flatMap(({ path, after }) => editsOfChange({ path, before: after, after: texts.get(path) ?? after }));
  if (reversals.length === 0) return notesOf(session, planned);
  return notesOf(session, await inTurns(planned.without(reversals), "Listing what is left to do", files.length, job));
}

function notesOf({ documents }: Session, result: MigrationResult): MigrationNote[] {
  return headedNotes(result).flatMap(([heading, notes]) =>
    notes.map(({ at, message }) => ({ heading, ...documents.locationOf(at), message })),
  );
}

/** Runs steps while still answering other requests. `expected` is about how many there will be. */
async function inTurns<Result>(
  steps: Generator<void, Result> | AsyncGenerator<void, Result>,
  title: string,
  expected: number,
  { token, progress, pause }: Job,
): Promise<Result> {
  progress.begin(title, 0, undefined, true);
  try {
    for (let done = 0, turnEnd = 0; ; done++) {
      if (performance.now() > turnEnd) {
        progress.report(Math.min(Math.floor((100 * done) / Math.max(expected, 1)), 99));
        await pause();
        turnEnd = performance.now() + TURN_MS;
      }
      if (token.isCancellationRequested) throw new ResponseError(LSPErrorCodes.RequestCancelled, "Cancelled.");
      const step = await steps.next();
      if (step.done) return step.value;
    }
  } finally {
    progress.done();
  }
}
