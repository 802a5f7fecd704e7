import { Command } from "commander";
import type { ModelSpec } from "../../catalog/types";
import { CLAUDE_API } from "../../features/knowledge/context";
import { headedNotes, type MigrationResult, type Note, planMigration } from "../../features/migration";
import { groupBy } from "../../values/group";
import { code } from "../../wording/words";
import { patchOf, printChanges, writeChanges } from "../changes";
import { catalogWith, here, knownModel } from "../declared";
import { type ExitStatus, UsageError } from "../exit";
import { collect, formatOption, type InputOptions, withPaths } from "../options";
import { displayPath, formatPlace, placeOf } from "../places";
import { Run } from "../run";
import { STDIN } from "../stdin";
import { coverageLines } from "../summary";
import { counted, paint, print, printAside, printable, printJson } from "../terminal";

interface MigrateOptions extends Omit<InputOptions, "model"> {
  readonly model: string;
  readonly from?: readonly string[];
  readonly write?: boolean;
  readonly format: "text" | "json";
}

const MAX_OTHER_PLACES = 20;

export function migrateCommand(): Command {
  return withPaths(new Command("migrate").description("move to another model, with the tools that must follow"))
    .requiredOption("--model <id>", "the model to move to")
    .option("--from <ids>", "change only these models (repeatable)", collect)
    .option("--write", "apply the changes instead of printing them")
    .addOption(formatOption("text", "json"))
    .action(async (paths: string[], options: MigrateOptions) => {
      process.exitCode = await migrate(paths, options);
    });
}

async function migrate(
  paths: readonly string[],
  { model, from, write, format, ...input }: MigrateOptions,
): Promise<ExitStatus> {
  if (paths.includes(STDIN)) throw new UsageError("A migration needs files, and cannot be applied to stdin.");
  const run = await Run.start(paths, input);
  const target = targetModel(model, run);
  const sources = from?.map((id) => knownModel(id, catalogWith(id, run.host, run.files)));
  const options = { target, from: sources, settingsFiles: run.settingsFiles };
  const result = planMigration(run.project, run.files, options, run.analyses("file"));
  const changes = result.project.changes();
  const changed = write ? writeChanges(run, changes) : format === "text" ? printChanges(run, changes) : changes.length;
  if (format === "json") printJson(reportOf(result, target, run, write ? changed : 0));
  else printResult(result, target, run, { changed, isWritten: write === true });
  return run.finish(result.todos.length > 0 || (changed > 0 && !write));
}

function printResult(
  result: MigrationResult,
  target: ModelSpec,
  run: Run,
  { changed, isWritten }: { changed: number; isWritten: boolean },
): void {
  print(headedNotes(result).flatMap(([heading, notes]) => noteLines(heading, notes)));
  if (result.replaced.length > 0) printAside(replacedLine(result.replaced, target));
  const files = counted(changed, "file");
  if (changed === 0) printAside("No file changes.");
  else printAside(isWritten ? `Changed ${files}.` : `${files} would change. Apply that with --write.`);
  for (const line of coverageLines({ ...run.coverage, modelsUnknown: 0 })) printAside(line);
}

function reportOf(result: MigrationResult, target: ModelSpec, run: Run, filesWritten: number): object {
  const { project, replaced, todos, cautions, unseen } = result;
  const plain = (notes: readonly Note[]): object[] =>
    notes.map(({ at, kind, message }) => ({ ...placeOf(at), kind, message }));
  return {
    model: target.id,
    changes: project.changes().map((change) => ({
      file: displayPath(change.path),
      diff: patchOf(change),
    })),
    todos: plain(todos),
    cautions: plain(cautions),
    unseen: plain(unseen),
    failures: run.failures,
    summary: { ...run.coverage, idsReplaced: replaced.length, filesWritten },
  };
}

function targetModel(id: string, { host, files }: Run): ModelSpec {
  const catalog = catalogWith(id, host, files);
  const target = knownModel(id, catalog);
  const platforms = host.optionsFor(here()).declared.platforms ?? [CLAUDE_API];
  if (platforms.some((platform) => catalog.lifecycle(target, platform, host.today()).state !== "retired"))
    return target;
  const advice = target.replacement ? ` Its replacement is ${code(target.replacement)}.` : "";
  throw new UsageError(`${target.label} is retired.${advice}`);
}

function replacedLine(replaced: readonly string[], target: ModelSpec): string {
  const byModel = [...groupBy(replaced, (model) => model)].sort(([, one], [, other]) => other.length - one.length);
  const shares = byModel.map(([model, ids]) => `${ids.length} of ${model}`).join(", ");
  return `${target.label} takes the place of ${counted(replaced.length, "id")}: ${shares}.`;
}

/** Notes that say the same are told once, with their other places below. */
function noteLines(heading: string, notes: readonly Note[]): string[] {
  const lines = [...groupBy(notes, ({ message }) => message)].flatMap(([message, same]) => {
    const [first, ...others] = same.map(({ at }) => formatPlace(placeOf(at)));
    const more = others.length - MAX_OTHER_PLACES;
    const also = [
      ...others.slice(0, MAX_OTHER_PLACES),
      ...(more > 0 ? [`${more} more, which --format json lists`] : []),
    ];
    return [printable(`${first}: ${message}`), ...also.map((place) => paint("dim", printable(`  and ${place}`)))];
  });
  return lines.length === 0 ? [] : ["", paint("bold", `${heading} (lines as after the change):`), ...lines];
}
