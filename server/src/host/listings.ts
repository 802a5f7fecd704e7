/** What is in each folder, and which files make up a project. */
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { CONFIG_FILE_NAME } from "../config/config";
import { isChecked, languageOfPath } from "../syntax/languages";
import { getOrAdd } from "../values/memo";
import type { Configs } from "./configs";
import { findFiles } from "./find";
import { isUri, normalizePath, parentOf, prefixOf } from "./paths";
import { isInstalledFolder } from "./skips";

/** What the user asked to have checked. */
export interface Scope {
  /** The workspace's folders, or the paths on the command line. */
  readonly roots: readonly string[];
  /** Also tests, fixtures and vendored or generated code. */
  readonly all?: boolean;
}

const MANIFESTS = [CONFIG_FILE_NAME, "package.json", "pyproject.toml", "setup.py", "requirements.txt"];

/** Counting the files of every kind, and folders. */
const SMALL_PROJECT_ENTRIES = 400;

export class Listings {
  scope: Scope = { roots: [] };
  private readonly entries = new Map<string, ReadonlySet<string>>();
  private readonly walks = new Map<string, ReadonlySet<string>>();
  private readonly siblings = new Map<string, ReadonlySet<string>>();
  private readonly roots = new Map<string, readonly string[]>();
  private rootsScope: Scope | undefined;

  constructor(private readonly configs: Configs) {}

  list(folder: string): ReadonlySet<string> {
    return getOrAdd(this.entries, folder, () => new Set(entriesOf(folder)));
  }

  /**
   * Those of its repository, or else of the folder that the user named or that has a manifest. Where each of these leaves
   * the file out, as they do a test, its project is the files beside it.
   */
  projectFiles(path: string): ReadonlySet<string> {
    const folder = isUri(path) ? undefined : parentOf(path);
    if (folder === undefined) return NO_FILES;
    const isIn = (root: string): boolean => !isChecked(path) || this.walk(root).has(path);
    const root = this.rootsAbove(folder).find(isIn);
    if (root !== undefined) return this.walk(root);
    return getOrAdd(this.siblings, folder, () => {
      const { config, relative } = this.configs.inFolder(folder);
      const paths = [...this.list(folder)].filter(isChecked).map((name) => prefixOf(folder) + name);
      return new Set(paths.filter((one) => !config.ignores(relative(one))).sort());
    });
  }

  isSmallProject(path: string): boolean {
    const folder = isUri(path) ? undefined : parentOf(path);
    if (folder === undefined) return true;
    const [root] = this.rootsAbove(folder);
    if (root === undefined) return this.list(folder).size <= SMALL_PROJECT_ENTRIES;
    const entries = [root];
    for (const entry of entries) {
      if (entries.length > SMALL_PROJECT_ENTRIES) return false;
      if (entry !== root && /\.\w+$/.test(entry)) continue;
      for (const name of this.list(entry)) if (!isInstalledFolder(name)) entries.push(prefixOf(entry) + name);
    }
    return true;
  }

  /** From a caller that has walked the folder already. */
  addWalk(root: string, files: readonly string[]): void {
    this.walks.set(root, new Set(files));
  }

  invalidate(path: string): void {
    const parent = parentOf(path) ?? path;
    const name = path.slice(prefixOf(parent).length);
    const isFileAsBefore =
      languageOfPath(path) && this.entries.get(parent)?.has(name) && entriesOf(parent).includes(name);
    if (isFileAsBefore && name !== CONFIG_FILE_NAME) return;
    for (const kept of [this.entries, this.walks, this.siblings, this.roots]) kept.clear();
  }

  private rootsAbove(folder: string): readonly string[] {
    if (this.rootsScope !== this.scope) this.roots.clear();
    this.rootsScope = this.scope;
    return getOrAdd(this.roots, folder, () => this.findRoots(folder));
  }

  private findRoots(start: string): string[] {
    const home = normalizePath(homedir());
    const folders: string[] = [];
    for (let folder: string | undefined = start; folder && folder !== home; folder = parentOf(folder))
      folders.push(folder);
    const repository = folders.find((folder) => this.list(folder).has(".git"));
    const nearest = folders.find((folder) => MANIFESTS.some((name) => this.list(folder).has(name)));
    const isRoot = (folder: string): boolean =>
      folder === repository || folder === nearest || this.scope.roots.includes(folder);
    return folders
      .slice(0, repository ? folders.indexOf(repository) + 1 : undefined)
      .filter(isRoot)
      .reverse();
  }

  private walk(root: string): ReadonlySet<string> {
    const options = { all: this.scope.all, configs: this.configs };
    return getOrAdd(this.walks, root, () => new Set(findFiles([root], options).files));
  }
}

const NO_FILES: ReadonlySet<string> = new Set();

function entriesOf(folder: string): string[] {
  try {
    return isUri(folder) ? [] : readdirSync(prefixOf(folder));
  } catch {
    return [];
  }
}
