import { Command } from "commander";
import type { Catalog } from "../../catalog/types";
import { explain, findTopic, topicsCard, topicsOf } from "../../features/explain";
import type { CardContext } from "../../features/knowledge";
import { factsOf } from "../../features/topic-facts";
import { code, nearest } from "../../wording/words";
import { checkDeclared, here, hostFor } from "../declared";
import { EXIT, type ExitStatus, UsageError } from "../exit";
import { printFailure } from "../file-failure";
import { renderMarkdown } from "../markdown";
import { collect, formatOption, type InputOptions } from "../options";
import { placeOf } from "../places";
import { print, printJson } from "../terminal";

const MAX_WIDTH = 110;

interface ExplainOptions extends InputOptions {
  readonly format: "text" | "markdown" | "json";
}

export function explainCommand(): Command {
  return new Command("explain")
    .description("explain a tool, version, field, model, beta or rule")
    .argument("[topic]", "without one, the topics are listed")
    .option("--model <ids>", "models to give a verdict for (repeatable)", collect)
    .option("--platform <name>", "the platform to speak of")
    .addOption(formatOption("text", "markdown", "json"))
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
  if (options.format === "json") printJson(asJson(topic, card, catalog, context));
  else print(options.format === "markdown" ? [card] : renderMarkdown(card, width));
  return problems.some(({ isNotice }) => !isNotice) ? EXIT.failure : EXIT.clean;
}

function asJson(name: string | undefined, markdown: string, catalog: Catalog, context: CardContext): object {
  const asOf = catalog.date;
  const topic = name === undefined ? undefined : findTopic(name, catalog);
  if (topic) return { topic: name, kind: topic.kind, asOf, facts: factsOf(topic, catalog, context), markdown };
  const topics = Object.entries(topicsOf(catalog)).map(([kind, names]) => [kind.toLowerCase(), names]);
  return { asOf, topics: Object.fromEntries(topics) };
}
