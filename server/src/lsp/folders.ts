import { isInInstalledFolder, isUri } from "../host";
import type { Settings } from "./protocol";

export interface FolderSettings {
  /** The window's. */
  readonly general: Settings;
  /** By the path of each workspace folder, in the editor's order. */
  readonly byFolder: ReadonlyMap<string, Settings>;
}

/** The workspace's folders, and the `toolvet.*` settings that hold in each. */
export class Folders {
  private settings: FolderSettings = { general: {}, byFolder: new Map() };

  set(settings: FolderSettings): void {
    this.settings = settings;
  }

  /** Those on disk. */
  get paths(): string[] {
    return [...this.settings.byFolder.keys()].filter((path) => !isUri(path));
  }

  /** The innermost one that holds a path. */
  around(path: string): string | undefined {
    return this.paths
      .filter((folder) => path.startsWith(`${folder}/`))
      .sort()
      .at(-1);
  }

  /** It lies in one of them, and not among installed packages. A folder's path must end in a slash. */
  covers(path: string): boolean {
    const folder = this.around(path);
    return folder !== undefined && !isInInstalledFolder(path.slice(folder.length));
  }

  settingsOf(path: string): Settings {
    return this.settings.byFolder.get(this.around(path) ?? "") ?? this.settings.general;
  }

  /** An untitled document is configured like a file at the top of the first folder. */
  homeOf(path: string): string {
    const first = isUri(path) ? this.paths[0] : undefined;
    return first === undefined ? path : untitledIn(first);
  }
}

/** A path that stands for any untitled document, and so has the configuration of the first folder. */
export const UNTITLED = "untitled:";

/** A path that stands for any file at the top of a folder. */
export function untitledIn(folder: string): string {
  return `${folder}/untitled`;
}
