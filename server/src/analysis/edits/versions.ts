import { PROVIDER_PACKAGE, providerOf, versionNeeded } from "../../libraries/factories";
import { bindingsOf } from "../../syntax/references";
import type { Change } from "../../values/value";
import { code } from "../../wording/words";
import type { Analysis } from "../analyze";
import type { Project } from "../project";

export interface Upgrade {
  readonly sentence: string;
  /** The project declares a version, and it may be too old. */
  readonly isDue: boolean;
}

/** What the project's AI SDK must be, for changes that write one of its factories. */
export function upgradeFor(project: Project, { catalog }: Analysis, changes: readonly Change[]): Upgrade | undefined {
  for (const change of changes) {
    const factory =
      change.op === "respell" && catalog.factories.find(({ name, versions }) => versions && name === change.name);
    if (!factory) continue;
    const { file } = change.at;
    // LangChain has factories of the same names.
    if (bindingsOf(project.parsers.parse(file)).some(({ module }) => providerOf(module)?.framework === "langchain"))
      continue;
    const used = project.index.versionOf(PROVIDER_PACKAGE, file);
    const needed = versionNeeded(factory, used);
    if (needed)
      return {
        sentence: `${code(factory.name)} needs ${code(PROVIDER_PACKAGE)} ${needed}.`,
        isDue: used !== undefined,
      };
  }
  return undefined;
}
