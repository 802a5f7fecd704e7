/** What a toolvet.json decides for each file below it. */
import { builtinCatalog } from "../catalog";
import type { Catalog } from "../catalog/types";
import { globMatcher } from "./globs";
import { modelProblem } from "./names";
import type { FileOptions } from "./options";

export const CONFIG_FILE_NAME = "toolvet.json";

/** From flags or an editor's settings. Each one that is not empty outranks toolvet.json. */
export interface Overrides {
  readonly models?: readonly string[];
  readonly platform?: string;
  readonly betas?: readonly string[];
}

export interface Settings extends Overrides {
  readonly rules?: FileOptions["severities"];
  readonly ignore?: readonly string[];
  readonly model?: string;
}

export interface Override extends Settings {
  readonly files: readonly string[];
}

/** Paths are relative to the folder of the configuration. */
export interface Config {
  optionsFor(path: string, overrides: Overrides): FileOptions;
  ignores(path: string): boolean;
  /** Nothing in this folder is checked, so a walk need not enter it. */
  ignoresFolder(path: string): boolean;
}

export const DEFAULT_CONFIG: Config = createConfig({}, [], builtinCatalog);

export function isConfigFile(path: string): boolean {
  return path.endsWith(`/${CONFIG_FILE_NAME}`);
}

export function createConfig(base: Settings, overrides: readonly Override[], catalog: Catalog): Config {
  const baseIgnores = globMatcher(base.ignore ?? []);
  const hasExceptions = base.ignore?.some((glob) => glob.startsWith("!"));
  const scoped = overrides.map((settings) => ({
    settings,
    covers: globMatcher(settings.files),
    ignores: globMatcher(settings.ignore ?? []),
  }));
  return {
    optionsFor: (path, outranking) =>
      combine(
        [base, ...scoped.filter(({ covers }) => covers(path)).map(({ settings }) => settings), outranking],
        catalog,
      ),
    ignores: (path) => baseIgnores(path) || scoped.some(({ covers, ignores }) => covers(path) && ignores(path)),
    ignoresFolder: (path) => !hasExceptions && baseIgnores(path),
  };
}

/** The last layer comes from outside the file. Editors send an unset setting as an empty one. */
function combine(layers: readonly Settings[], catalog: Catalog): FileOptions {
  const given = <Item>(pick: (layer: Settings) => readonly Item[] | undefined): readonly Item[] | undefined =>
    layers.map(pick).findLast((list, index) => list && (list.length > 0 || index < layers.length - 1));
  return {
    catalog,
    declared: {
      models: given((layer) => modelsOf(layer, catalog)) ?? [],
      platforms: given(({ platform }) => (platform ? catalog.resolvePlatform(platform) : undefined)),
      betas: given(({ betas }) => betas) ?? [],
    },
    severities: Object.assign({}, ...layers.map(({ rules }) => rules)),
  };
}

/** A layer whose ids are all wrong says nothing, so that the one below it holds. */
function modelsOf({ model, models }: Settings, catalog: Catalog): readonly string[] | undefined {
  const written = model ? [model, ...(models ?? [])] : models;
  if (!written?.length) return written;
  const usable = written.filter((id) => !modelProblem(id, catalog));
  return usable.length > 0 ? usable : undefined;
}
