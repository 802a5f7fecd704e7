/** Which of a barrel's modules may have a name, without going through all of them for each name. */
import { addTo } from "../../values/group";
import type { SourceFile } from "../../values/source";
import type { Project } from "../project";
import { ProjectQuestion } from "./questions";

const WORD = /[\p{L}\p{N}_$]+/gu;

interface Table {
  readonly specifiers: readonly string[];
  /** By each word of a module's text, its places among the specifiers. */
  readonly byWord: Map<string, number[]>;
  readonly always: number[];
}

const TABLES = new ProjectQuestion<Table[]>();

/** In the order of `specifiers`, which are the wildcard imports of `barrel`. */
export function offering(project: Project, barrel: SourceFile, specifiers: readonly string[], name: string): string[] {
  const tables = TABLES.answerOf(project, barrel.path, () => []);
  const isSame = ({ specifiers: own }: Table): boolean =>
    own === specifiers || (own.length === specifiers.length && own.every((one, place) => one === specifiers[place]));
  const table = tables.find(isSame) ?? tableOf(project.unedited, barrel, specifiers);
  if (!tables.includes(table)) tables.push(table);
  const places = [...table.always, ...(table.byWord.get(name) ?? [])].sort((one, other) => one - other);
  return places.flatMap((place) => specifiers[place] ?? []);
}

function tableOf(project: Project, barrel: SourceFile, specifiers: readonly string[]): Table {
  const table: Table = { specifiers, byWord: new Map(), always: [] };
  for (const [place, specifier] of specifiers.entries()) {
    const path = project.index.resolver.resolve(specifier, barrel);
    const file = path && !project.index.sketchOf(path).passesOnAll ? project.document(path) : undefined;
    if (!file) table.always.push(place);
    else for (const word of new Set(file.text.match(WORD))) addTo(table.byWord, word, place);
  }
  return table;
}
