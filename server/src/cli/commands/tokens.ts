import { Command } from "commander";
import type { Analysis } from "../../analysis/analyze";
import { type Budget, budgetOfToolList, renderBudgetText, tokenBudgets } from "../../features/tokens";
import { LimitError } from "../../values/source";
import { EXIT, type ExitStatus, UsageError } from "../exit";
import { mcpOption, pathsBesideMcp, reviewMcp, serverCoverage } from "../mcp";
import { formatOption, type InputOptions, wholeNumber, withInput } from "../options";
import { formatPlace, type Place, placeOf } from "../places";
import { Run } from "../run";
import { coverageLines } from "../summary";
import { counted, paint, print, printable, printJson } from "../terminal";

interface TokensOptions extends InputOptions {
  readonly format: "text" | "json";
  readonly max?: number;
  readonly mcp?: string;
}

interface PlacedBudget extends Omit<Budget, "at" | "model">, Place {
  readonly server?: string;
  readonly model: string | null;
  readonly overBudget: boolean;
  readonly text: string;
}

export function tokensCommand(): Command {
  return withInput(new Command("tokens").description("estimate the tokens that tool definitions cost"))
    .option("--max <tokens>", "fail if a request loads more than this", wholeNumber)
    .addOption(mcpOption())
    .addOption(formatOption("text", "json"))
    .action(async (paths: string[], options: TokensOptions, command: Command) => {
      process.exitCode = await tokens(pathsBesideMcp(paths, command), options);
    });
}

async function tokens(paths: readonly string[], options: TokensOptions): Promise<ExitStatus> {
  const { max } = options;
  const run = await Run.start(paths, options);
  const review = await reviewMcp(options.mcp, run);
  const budgets: PlacedBudget[] = [];
  for (const analysis of run.analyses("file"))
    budgets.push(...budgetsOf(analysis, run).map((budget) => place(budget, max)));
  for (const { server, budget } of review?.servers ?? []) {
    if (budget) budgets.push({ ...place(budget, max), server: server.name });
  }
  const total = review?.total && place(review.total, max);
  const summary = { ...run.coverage, ...serverCoverage(review) };
  if (options.format === "json") {
    const plain = ({ text: _text, ...budget }: PlacedBudget): object => budget;
    const figures = { budgets: budgets.map(plain), total: total && plain(total) };
    printJson({ estimate: true, ...figures, failures: run.failures, summary });
  } else {
    print([
      ...budgets.flatMap((budget) => budgetLines(headingOf(budget), budget)),
      ...(total ? budgetLines("All servers together", total) : []),
      paint("bold", verdict(total ? [...budgets.filter(({ server }) => !server), total] : budgets, max)),
      ...coverageLines(summary),
    ]);
  }
  const status = run.finish([...budgets, total].some((budget) => budget?.overBudget));
  if (max !== undefined && budgets.length === 0) throw new UsageError("There is no list of tools to hold to --max.");
  if (max !== undefined && status === EXIT.clean && budgets.every(countsNothing))
    throw new UsageError("No tool could be counted, so there is nothing to hold to --max.");
  return status;
}

function place(budget: Budget, max: number | undefined): PlacedBudget {
  const { at, model, ...figures } = budget;
  const overBudget = max !== undefined && budget.loaded > max;
  return { ...placeOf(at), model: model?.id ?? null, ...figures, overBudget, text: renderBudgetText(budget) };
}

function budgetsOf(analysis: Analysis, run: Run): Budget[] {
  const { document, requests, catalog } = analysis;
  if (requests.some(({ audience }) => !audience) || !run.isNamed(document.path)) return tokenBudgets(analysis);
  const [model] = run.host
    .optionsFor(document.path)
    .declared.models.flatMap((id) => catalog.matchModel(id)?.spec ?? []);
  try {
    const budget = budgetOfToolList(document, catalog, model);
    return budget ? [budget] : tokenBudgets(analysis);
  } catch (error) {
    if (!(error instanceof LimitError)) throw error;
    run.fail(document.path, `Not fully checked: ${error.message}.`);
    return [];
  }
}

function headingOf(budget: PlacedBudget): string {
  return budget.server === undefined ? formatPlace(budget) : `${formatPlace(budget)}: server ${budget.server}`;
}

function budgetLines(heading: string, { overBudget, text }: PlacedBudget): string[] {
  const title = paint("bold", printable(heading));
  return [overBudget ? `${title}: ${paint("red", "over budget")}` : title, text];
}

function countsNothing({ partial, rows }: PlacedBudget): boolean {
  return partial && rows.every(({ loaded, deferred }) => loaded + deferred === 0);
}

function verdict(budgets: readonly PlacedBudget[], max: number | undefined): string {
  if (budgets.length === 0) return "Found no list of tools.";
  const over = budgets.filter(({ overBudget }) => overBudget).length;
  const limit = max === undefined ? "" : `, ${over || "none"} over the budget of ${counted(max, "token")}`;
  return `Estimated ${counted(budgets.length, "tool list")}${limit}.`;
}
