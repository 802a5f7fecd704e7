/** Gets the `toolvet.*` settings from the client, and says what is wrong with them. */
import type { ClientCapabilities, Connection } from "vscode-languageserver/node";
import { modelNotice, modelProblem, platformProblem } from "../config/names";
import { pathOf } from "./documents";
import type { FolderSettings } from "./folders";
import type { Settings } from "./protocol";
import type { Session } from "./session";

export class SettingsLoader {
  private general: Settings = {};
  private loading: Promise<void> = Promise.resolve();

  constructor(
    private readonly connection: Connection,
    private readonly capabilities: ClientCapabilities,
    public folderUris: readonly string[],
    private readonly onLoaded: (settings: FolderSettings) => void,
  ) {}

  /** Settles once the settings are up to date. */
  async loaded(): Promise<void> {
    for (let awaited: Promise<void> | undefined; awaited !== this.loading; ) {
      awaited = this.loading;
      await awaited;
    }
  }

  /** `sent` is all that a client gives that cannot be asked. */
  reload(sent?: { readonly toolvet?: Settings }): void {
    const { folderUris } = this;
    this.general = wellFormed(sent?.toolvet ?? this.general);
    const loading: Promise<void> = this.ask([undefined, ...folderUris]).then(([general, ...own]) => {
      if (this.loading !== loading) return;
      this.general = wellFormed(general ?? this.general);
      const byFolder = new Map(folderUris.map((uri, index) => [pathOf(uri), wellFormed(own[index] ?? this.general)]));
      this.onLoaded({ general: this.general, byFolder });
    });
    this.loading = loading;
  }

  private async ask(scopes: readonly (string | undefined)[]): Promise<(Settings | null)[]> {
    if (!this.capabilities.workspace?.configuration) return [];
    try {
      const items = scopes.map((scopeUri) => ({ scopeUri, section: "toolvet" }));
      return (await this.connection.workspace.getConfiguration(items)) ?? [];
    } catch (error) {
      this.connection.console.warn(`The settings could not be read: ${error}`);
      return [];
    }
  }
}

/** Of the settings that hold for a file. */
export function settingsProblems({ folders, host }: Session, path: string): string[] {
  const { models = [], platform } = folders.settingsOf(folders.homeOf(path));
  if (models.length === 0 && !platform) return [];
  const { catalog } = host.optionsFor(path);
  const said = (key: string, text: string | undefined): string[] =>
    text ? [`The setting toolvet.${key}: ${text}`] : [];
  return [
    ...models.flatMap((id) => said("models", modelProblem(id, catalog) ?? modelNotice(id, catalog))),
    ...said("platform", platform && platformProblem(platform, catalog)),
  ];
}

/** Editors pass on whatever a person typed, such as a string where a list belongs. */
function wellFormed({ models, platform, betas, codeLens }: Settings): Settings {
  const strings = (value: unknown): string[] =>
    [value].flat().filter((item) => typeof item === "string" && item !== "") as string[];
  return {
    models: strings(models),
    platform: strings(platform)[0],
    betas: strings(betas),
    codeLens: codeLens !== false,
  };
}
