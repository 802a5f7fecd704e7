import { getHeapStatistics } from "node:v8";
import type { Host } from "../analysis/project";
import { isConfigFile, type Overrides } from "../config/config";
import type { ConfigProblem } from "../config/parse";
import { fitLimitsToHeap } from "../values/limits";
import { Configs } from "./configs";
import { loadGrammar } from "./grammars";
import { Listings } from "./listings";
import { isUri } from "./paths";
import { TextCache } from "./texts";

/** Every path is normalised, or a URI. */
export interface DiskHost extends Host {
  readonly configs: Configs;
  readonly listings: Listings;
  /** To be called when a file or folder is created, changed or deleted. A toolvet.json is then read anew. */
  invalidate(path: string): void;
  configFor(path: string): ConfigStatus;
}

export interface ConfigStatus {
  /** The nearest toolvet.json. */
  readonly path?: string;
  readonly problems: readonly ConfigProblem[];
  /** The file is not to be checked: the configuration says so, or it is a toolvet.json itself. */
  readonly isIgnored: boolean;
}

/** `homeOf` gives the path whose configuration holds for a document, which matters for one that is not on disk. */
export function createDiskHost(
  overrides: (path: string) => Overrides,
  homeOf: (path: string) => string = (path) => path,
): DiskHost {
  fitLimitsToHeap(getHeapStatistics().heap_size_limit);
  const configs = new Configs();
  const texts = new TextCache();
  const listings = new Listings(configs);
  return {
    configs,
    listings,
    list: (folder) => listings.list(folder),
    isSmallProject: (path) => listings.isSmallProject(path),
    projectFiles: (path) => listings.projectFiles(path),
    today: () => new Date().toISOString().slice(0, 10),
    loadGrammar,
    read: (path) => (isUri(path) ? undefined : texts.read(path)),
    optionsFor(path) {
      const home = homeOf(path);
      const { config, relative } = configs.above(home);
      return config.optionsFor(relative(home), overrides(home));
    },
    configFor(path) {
      const { config, relative, ...found } = configs.above(homeOf(path));
      return { ...found, isIgnored: isConfigFile(path) || (!isUri(path) && config.ignores(relative(path))) };
    },
    invalidate(path) {
      texts.invalidate(path);
      configs.invalidate(path);
      listings.invalidate(path);
    },
  };
}
