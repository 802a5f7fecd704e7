import { Command } from "commander";
import { explain, topicsCard, topicsOf } from "../../features/explain";
import { code, nearest } from "../../wording/words";
import { checkDeclared, here, hostFor } from "../declared";
import { EXIT, type ExitStatus, UsageError } from "../exit";
import { printFailure } from "../file-failure";
import { renderMarkdown } from "../markdown";
import { collect, formatOption, type InputOptions } from "../options";
import { placeOf } from "../places";
import { print } from "../terminal";

const MAX_WIDTH = 110;

interface ExplainOptions extends InputOptions {
  readonly format: "text" | "markdown";
}

export function explainCommand(): Command {
  return new Command("explain")
    .description("explain a tool, version, field, model, beta or rule")
    .argument("[topic]", "without one, the topics are listed")
    .option("--model <ids>", "models to give a verdict for (repeatable)", collect)
    .option("--platform <name>", "the platform to speak of")
    .addOption(formatOption("text", "markdown"))
    .action((topic: string | undefined, options: ExplainOptions) => {
      process.exitCode = explainTopic(topic, options);
    });
}

function explainTopic(topic: string | undefined, options: ExplainOptions): ExitStatus {
  const host = hostFor(options);
  const { problems } = host.configFor(here());
  for (const { at, message } of problems) printFailure({ ...placeOf(at), message });
  checkDeclared(options, host, []);
  const { catalog, declared } = host.optionsFor(here());
  const models = declared.models.flatMap((id) => catalog.matchModel(id)?.spec ?? []);
  const context = { today: host.today(), models, platforms: declared.platforms };
  const card = topic === undefined ? topicsCard(catalog) : explain(topic, catalog, context);
  if (card === undefined) {
    const intended = nearest(topic ?? "", Object.values(topicsOf(catalog)).flat());
    const advice = intended ? `Did you mean ${code(intended)}?` : "`toolvet explain` lists the topics.";
    throw new UsageError(`There is no topic ${code(topic ?? "")}. ${advice}`);
  }
  const width = Math.min(process.stdout.columns || MAX_WIDTH, MAX_WIDTH);
  print(options.format === "markdown" ? [card] : renderMarkdown(card, width));
  return problems.length > 0 ? EXIT.failure : EXIT.clean;
}
