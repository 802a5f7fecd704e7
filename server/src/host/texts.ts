import { Recent } from "../values/recent";
import { prefixOf } from "./paths";
import { readSource } from "./read";

const MAX_CHARACTERS = 16 * 1024 * 1024;
/** What an entry costs beside its text, so that the paths that do not exist are bounded too. */
const ENTRY_CHARACTERS = 512;

/** The texts of the files that were read last. */
export class TextCache {
  private readonly texts = new Recent<string | undefined>(
    MAX_CHARACTERS,
    (text) => ENTRY_CHARACTERS + (text?.length ?? 0),
  );

  read(path: string): string | undefined {
    if (this.texts.has(path)) return this.texts.get(path);
    const source = readSource(path);
    return this.texts.put(path, source.kind === "text" ? source.text : undefined);
  }

  /** Forgets a file, or all in a folder. */
  invalidate(path: string): void {
    const prefix = prefixOf(path);
    for (const known of this.texts.keys()) if (known === path || known.startsWith(prefix)) this.texts.delete(known);
  }
}
