import { CONFIG_FILE_NAME, type Config, DEFAULT_CONFIG, isConfigFile } from "../config/config";
import { type ConfigProblem, parseConfig, unusableConfig } from "../config/parse";
import { getOrAdd } from "../values/memo";
import { isUri, parentOf, prefixOf } from "./paths";
import { readSource } from "./read";

export interface FoundConfig {
  /** Absent where no toolvet.json applies. */
  readonly path?: string;
  readonly config: Config;
  readonly problems: readonly ConfigProblem[];
  /** The path of a file or folder as the configuration's globs see it. */
  relative(path: string): string;
}

const NONE: FoundConfig = { config: DEFAULT_CONFIG, problems: [], relative: (path) => path };

/** Finds the nearest toolvet.json, and reads each one once. */
export class Configs {
  private readonly byFolder = new Map<string, FoundConfig>();

  above(path: string): FoundConfig {
    const folder = isUri(path) ? undefined : parentOf(path);
    return folder === undefined ? NONE : this.inFolder(folder);
  }

  /** A caller that has listed the folder says whether it has a configuration, which saves asking the disk. */
  inFolder(folder: string, mayHaveOne = true): FoundConfig {
    return getOrAdd(this.byFolder, folder, () => (mayHaveOne && load(prefixOf(folder))) || this.above(folder));
  }

  /** Forgets what a change to this file or folder may have made stale. */
  invalidate(path: string): void {
    if (isConfigFile(path) || this.byFolder.has(path)) this.byFolder.clear();
  }
}

function load(prefix: string): FoundConfig | undefined {
  const path = prefix + CONFIG_FILE_NAME;
  const source = readSource(path);
  if (source.kind === "missing") return undefined;
  const parsed =
    source.kind === "text"
      ? parseConfig({ path, language: "json", text: source.text })
      : unusableConfig({ path, language: "json", text: "" }, source.reason);
  return { ...parsed, path, relative: (inner) => inner.slice(prefix.length) };
}
