import { readdirSync, realpathSync, statSync } from "node:fs";
import { CONFIG_FILE_NAME, isConfigFile } from "../config/config";
import type { ConfigProblem } from "../config/parse";
import { isChecked } from "../syntax/languages";
import { Configs, type FoundConfig } from "./configs";
import { entering, type GitIgnores, gitIgnoresAbove, isGitIgnored, withGitIgnore } from "./gitignore";
import { normalizePath, prefixOf } from "./paths";
import { causeOf } from "./read";
import { holdsInstalledCode, isInstalledFolder, isSkippedFile, isSkippedFolder } from "./skips";

export interface FindOptions {
  /** Also tests, fixtures and vendored or generated code. */
  readonly all?: boolean;
  /** Those of a `DiskHost`, so that each toolvet.json is read once. */
  readonly configs?: Configs;
}

export interface Failure {
  readonly path: string;
  /** A clause such as "it does not exist". */
  readonly reason: string;
}

export interface FoundFiles {
  /** Sorted, each once. */
  readonly files: readonly string[];
  /** Configuration in other languages, which is not checked. `.env` files count though Git ignores them. */
  readonly settingsFiles: readonly string[];
  /** Files in our languages that are left out. What Git ignores is not counted. */
  readonly skipped: number;
  /** Installed or ignored folders that are left out without counting their files. */
  readonly skippedFolders: number;
  readonly failures: readonly Failure[];
  /** Of every toolvet.json that was met. */
  readonly configProblems: readonly ConfigProblem[];
}

const ENV_FILE = /^\.env(?:rc|\..+)?$|\.env$/;
const SETTINGS_FILE = /\.(?:ya?ml|toml|ini|cfg|conf|properties|tf|tfvars)$|^(?:Dockerfile|Procfile|Makefile)/;

/** The files to check among and below these normalised paths. Links to folders are followed only when named. */
export function findFiles(roots: readonly string[], options: FindOptions = {}): FoundFiles {
  const walk = new Walk(options.all ?? false, options.configs ?? new Configs());
  for (const root of new Set(roots)) walk.addRoot(root);
  return walk.finish();
}

class Walk {
  private readonly files = new Set<string>();
  private readonly settingsFiles = new Set<string>();
  private readonly skipped = new Set<string>();
  private readonly skippedFolders = new Set<string>();
  private readonly links = new Set<string>();
  private readonly foreign: string[] = [];
  private readonly failures: Failure[] = [];
  private readonly met = new Set<FoundConfig>();

  constructor(
    private readonly all: boolean,
    private readonly configs: Configs,
  ) {}

  addRoot(path: string): void {
    try {
      const stats = statSync(path, { throwIfNoEntry: false });
      if (!stats) this.failures.push({ path, reason: "it does not exist" });
      else if (stats.isDirectory()) this.addFolder(path, gitIgnoresAbove(path), "root");
      else if (isChecked(path)) this.addFile(path, this.configs.above(path), this.files);
      else this.foreign.push(path);
    } catch (error) {
      this.failures.push(unreadable(path, error));
    }
  }

  finish(): FoundFiles {
    this.addLinks();
    // `toolvet check *` names files of every kind, but a run that could check nothing must not pass.
    for (const path of this.foreign) {
      if (this.files.size > 0) this.skipped.add(path);
      else this.failures.push({ path, reason: "its name does not end like that of a file that Toolvet checks" });
    }
    return {
      files: [...this.files].sort(),
      settingsFiles: [...this.settingsFiles].sort(),
      skipped: [...this.skipped].filter((path) => !this.files.has(path)).length,
      skippedFolders: this.skippedFolders.size,
      failures: this.failures,
      configProblems: [...this.met].flatMap(({ problems }) => problems),
    };
  }

  private addFolder(folder: string, above: GitIgnores, mode: "root" | "check" | "count"): void {
    const entries = readdirSync(folder, { withFileTypes: true });
    const names = new Set(entries.map(({ name }) => name));
    if (mode !== "root" && !this.all && holdsInstalledCode(names)) {
      this.skippedFolders.add(folder);
      return;
    }
    const inherited = names.has(".git") ? [] : above;
    const ignores = names.has(".gitignore") ? withGitIgnore(inherited, folder) : inherited;
    const found = mode === "count" ? undefined : this.configs.inFolder(folder, names.has(CONFIG_FILE_NAME));
    if (found) this.met.add(found);
    for (const entry of entries) {
      const path = prefixOf(folder) + entry.name;
      if (entry.isDirectory()) this.addSubfolder(path, entry.name, ignores, found);
      else if (found && isSettingsFile(path, entry.name, ignores)) this.addSettingsFile(path, found);
      if (entry.isDirectory() || !isChecked(entry.name) || isGitIgnored(ignores, path)) continue;
      if (!found || (!this.all && isSkippedFile(entry.name, names))) this.skipped.add(path);
      else if (entry.isFile()) this.addFile(path, found, this.files);
      else if (entry.isSymbolicLink()) this.addFile(path, found, this.links);
    }
  }

  /** Without a configuration, its files are only counted. */
  private addSubfolder(path: string, name: string, ignores: GitIgnores, found: FoundConfig | undefined): void {
    if (name === ".git" || isGitIgnored(ignores, `${path}/`)) return;
    if ((!this.all && isInstalledFolder(name)) || found?.config.ignoresFolder(found.relative(path))) {
      this.skippedFolders.add(path);
      return;
    }
    const mode = found && (this.all || !isSkippedFolder(name)) ? "check" : "count";
    try {
      this.addFolder(path, entering(ignores, path), mode);
    } catch (error) {
      if (mode === "count") this.skippedFolders.add(path);
      else this.failures.push(unreadable(path, error));
    }
  }

  private addFile(path: string, found: FoundConfig, into: Set<string>): void {
    this.met.add(found);
    if (isConfigFile(path)) return;
    if (found.config.ignores(found.relative(path))) this.skipped.add(path);
    else into.add(path);
  }

  private addSettingsFile(path: string, found: FoundConfig): void {
    if (!found.config.ignores(found.relative(path))) this.settingsFiles.add(path);
  }

  /** A file is checked once, however many links lead to it. */
  private addLinks(): void {
    if (this.links.size === 0) return;
    const targets = new Set([...this.files].map(targetOf));
    for (const link of [...this.links].sort()) {
      const target = targetOf(link);
      if (target === undefined) this.skipped.add(link);
      else if (!targets.has(target) && statSync(target).isFile()) this.files.add(link);
      targets.add(target);
    }
  }
}

function isSettingsFile(path: string, name: string, ignores: GitIgnores): boolean {
  return ENV_FILE.test(name) || (SETTINGS_FILE.test(name) && !isGitIgnored(ignores, path));
}

/** Undefined for a link that leads nowhere or in a circle. */
function targetOf(path: string): string | undefined {
  try {
    return normalizePath(realpathSync.native(path));
  } catch {
    return undefined;
  }
}

function unreadable(path: string, error: unknown): Failure {
  return { path, reason: `it cannot be read (${causeOf(error)})` };
}
