/** Checks the names that flags give. */
import type { Catalog, ModelSpec } from "../catalog/types";
import { CONFIG_FILE_NAME } from "../config/config";
import { modelNotice, modelProblem, platformProblem } from "../config/names";
import { createDiskHost, type DiskHost, normalizePath } from "../host";
import { code, nearest } from "../wording/words";
import { UsageError } from "./exit";
import type { InputOptions } from "./options";
import { printAside } from "./terminal";

export function hostFor({ model: models, platform, beta: betas }: InputOptions): DiskHost {
  const overrides = { models, platform, betas };
  return createDiskHost(() => overrides);
}

/** A path whose configuration is that of the working folder. */
export function here(): string {
  return normalizePath(CONFIG_FILE_NAME);
}

/** The first catalog that knows the model, since the toolvet.json of any file may add one. */
export function catalogWith(id: string, host: DiskHost, files: readonly string[]): Catalog {
  const catalogOf = (path: string): Catalog => host.optionsFor(path).catalog;
  return catalogOf(files.find((path) => catalogOf(path).matchModel(id)?.spec) ?? here());
}

export function checkDeclared({ model = [], platform }: InputOptions, host: DiskHost, files: readonly string[]): void {
  const [problem] = [
    ...model.flatMap((id) => modelProblem(id, catalogWith(id, host, files)) ?? []),
    platform !== undefined && platformProblem(platform, host.optionsFor(here()).catalog),
  ];
  if (problem) throw new UsageError(problem);
  for (const notice of model.flatMap((id) => modelNotice(id, catalogWith(id, host, files)) ?? [])) printAside(notice);
}

/** For a command that needs the facts of a model, and not only a well-formed id. */
export function knownModel(id: string, catalog: Catalog): ModelSpec {
  const spec = catalog.matchModel(id)?.spec;
  if (spec) return spec;
  const intended = nearest(
    id,
    catalog.models.flatMap((model) => [model.id, ...model.aliases]),
  );
  const advice = intended ? `Did you mean ${code(intended)}?` : "`toolvet explain` lists the models.";
  throw new UsageError(`The catalog of ${catalog.date} has no model ${code(id)}. ${advice}`);
}
