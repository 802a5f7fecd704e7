import { Command } from "commander";
import type { ModelSpec } from "../../catalog/types";
import { CLAUDE_API } from "../../features/knowledge/context";
import { type Note, planMigration } from "../../features/migration";
import { groupBy } from "../../values/group";
import { code } from "../../wording/words";
import { printChanges, writeChanges } from "../changes";
import { catalogWith, here, knownModel } from "../declared";
import { type ExitStatus, UsageError } from "../exit";
import { collect, type InputOptions, withPaths } from "../options";
import { formatPlace, placeOf } from "../places";
import { Run } from "../run";
import { STDIN } from "../stdin";
import { coverageLines } from "../summary";
import { counted, paint, print, printAside, printable } from "../terminal";

interface MigrateOptions extends Omit<InputOptions, "model"> {
  readonly model: string;
  readonly from?: readonly string[];
  readonly write?: boolean;
}

export function migrateCommand(): Command {
  return withPaths(new Command("migrate").description("move to another model, with the tools that must follow"))
    .requiredOption("--model <id>", "the model to move to")
    .option("--from <ids>", "change only these models (repeatable)", collect)
    .option("--write", "apply the changes instead of printing them")
    .action(async (paths: string[], options: MigrateOptions) => {
      process.exitCode = await migrate(paths, options);
    });
}

async function migrate(
  paths: readonly string[],
  { model, from, write, ...input }: MigrateOptions,
): Promise<ExitStatus> {
  if (paths.includes(STDIN)) throw new UsageError("A migration needs files, and cannot be applied to stdin.");
  const run = await Run.start(paths, input);
  const target = targetModel(model, run);
  const sources = from?.map((id) => knownModel(id, catalogWith(id, run.host, run.files)));
  const options = { target, from: sources };
  const { project, replaced, todos, unseen } = planMigration(run.project, run.files, options, run.analyses("file"));

  const changed = (write ? writeChanges : printChanges)(run, project.changes());
  print([...noteLines("To do", todos), ...noteLines("Not seen", unseen)]);
  if (replaced.length > 0) printAside(replacedLine(replaced, target));
  const files = counted(changed, "file");
  if (changed === 0) printAside("No file changes.");
  else printAside(write ? `Changed ${files}.` : `${files} would change. Apply that with --write.`);
  for (const line of coverageLines({ ...run.coverage, modelsUnknown: 0 })) printAside(line);
  return run.finish(todos.length > 0 || (changed > 0 && !write));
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

function noteLines(heading: string, notes: readonly Note[]): string[] {
  const lines = notes.map(({ at, message }) => printable(`${formatPlace(placeOf(at))}: ${message}`));
  return lines.length === 0 ? [] : ["", paint("bold", `${heading} (lines as after the change):`), ...lines];
}
