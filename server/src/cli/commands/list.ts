import { Command } from "commander";
import type { Catalog } from "../../catalog/types";
import { type Declaration, Inventory } from "../../features/inventory";
import { here } from "../declared";
import type { ExitStatus } from "../exit";
import { formatOption, type InputOptions, withInput } from "../options";
import { formatPlace, type Place, placeOf } from "../places";
import { Run } from "../run";
import { coverageLines } from "../summary";
import { counted, paint, print, printable, printJson } from "../terminal";

interface ListOptions extends InputOptions {
  readonly format: "text" | "json";
}

export function listCommand(): Command {
  return withInput(new Command("list").description("list the declarations of Anthropic's tools by version"))
    .addOption(formatOption("text", "json"))
    .action(async (paths: string[], options: ListOptions) => {
      process.exitCode = await list(paths, options);
    });
}

async function list(paths: readonly string[], options: ListOptions): Promise<ExitStatus> {
  const run = await Run.start(paths, options);
  const inventory = new Inventory(placeOf);
  for (const analysis of run.analyses("file")) inventory.add(analysis);
  const declarations = inventory.declarations();
  if (options.format === "json") {
    const tools = declarations.map(({ place: { file, line, column }, ...rest }) => ({ file, line, column, ...rest }));
    printJson({ tools, failures: run.failures, summary: run.coverage });
  } else {
    const tied = declarations.filter((declaration) => declaration.tied).length;
    print([
      ...groupedLines(declarations, run.host.optionsFor(here()).catalog),
      paint("bold", `Found ${counted(declarations.length, "declaration")}, ${tied} tied to a request.`),
      ...coverageLines(run.coverage),
    ]);
  }
  return run.finish(false);
}

function groupedLines(declarations: readonly Declaration<Place>[], catalog: Catalog): string[] {
  return declarations.flatMap((declaration, index) => {
    const { family, type, place } = declaration;
    const previous = declarations[index - 1];
    return [
      ...(previous?.family === family ? [] : [paint("bold", printable(family))]),
      ...(previous?.type === type ? [] : [`  ${paint("cyan", printable(type))}`]),
      `    ${printable(formatPlace(place))}  ${paint("dim", printable(usage(declaration, catalog)))}`,
      ...(declarations[index + 1]?.family === family ? [] : [""]),
    ];
  });
}

function usage({ models, platforms, tied }: Declaration<Place>, catalog: Catalog): string {
  if (!tied) return "tied to no request";
  const labels = catalog.platforms.filter(({ id }) => platforms.includes(id)).map(({ label }) => label);
  return `${models.join(", ") || "unknown model"} on ${labels.join(" or ") || "an unknown platform"}`;
}
