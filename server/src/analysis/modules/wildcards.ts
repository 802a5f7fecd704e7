/** Which of a barrel's modules may have a name, without going through all of them for each name. */
import { addTo } from "../../values/group";
import type { SourceFile } from "../../values/source";

const WORD = /[\p{L}\p{N}_$]+/gu;

/** It passes on the names of other modules wholesale, so it may have any. */
export function passesOnAll({ text }: SourceFile): boolean {
  return /(?:export|import)\s*\*|module\.exports/.test(text);
}

export class WildcardTable {
  /** By each word of a module's text, its places among the specifiers. */
  private readonly byWord = new Map<string, number[]>();
  private readonly always: number[] = [];

  constructor(
    private readonly specifiers: readonly string[],
    fileOf: (specifier: string) => SourceFile | undefined,
  ) {
    for (const [place, file] of specifiers.map(fileOf).entries()) {
      if (!file || passesOnAll(file)) this.always.push(place);
      else for (const word of new Set(file.text.match(WORD))) addTo(this.byWord, word, place);
    }
  }

  /** In their order. */
  offering(name: string): string[] {
    const places = [...this.always, ...(this.byWord.get(name) ?? [])].sort((one, other) => one - other);
    return places.flatMap((place) => this.specifiers[place] ?? []);
  }
}
