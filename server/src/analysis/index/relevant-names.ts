/** Follows the leads of a name from module to module. In a large project most lead to no request and no tool. */
import { programOf } from "../../syntax/code";
import { isCode } from "../../syntax/languages";
import { withinLimits } from "../../values/limits";
import { getOrAdd } from "../../values/memo";
import type { SourceFile } from "../../values/source";
import { submoduleOf } from "../modules/python-paths";
import type { Project } from "../project";
import { type Imported, type Lead, leadsOf } from "./leads";
import { FileQuestion, ProjectQuestion } from "./questions";
import { offering } from "./wildcards";

export interface Verdict {
  readonly matters: boolean;
  /** The files that it rests on. */
  readonly basis: ReadonlySet<string>;
}

/** CommonJS assigns its exports through these. */
const EXPORT_OBJECTS = ["module", "exports"];

const LEADS = new FileQuestion((project, path) => {
  const file = project.document(path);
  return file && isCode(file.language)
    ? withinLimits(() => leadsOf(programOf(project.parsers.parse(file))))
    : undefined;
});

const VERDICTS = new ProjectQuestion<Map<string, Verdict>>();

/** Without a name, for any of the module's. */
export function verdictOn(project: Project, path: string, name: string | undefined): Verdict {
  return getOrAdd(
    VERDICTS.answerOf(project, path, () => new Map()),
    name ?? "",
    () => search(project.unedited, path, name),
  );
}

function search(project: Project, start: string, wanted: string | undefined): Verdict {
  const { index } = project;
  const basis = new Set<string>();
  const seen = new Set<Lead | string>();
  const isNew = (one: Lead | string): boolean => seen.size < seen.add(one).size;

  function mayMatter(path: string | undefined, name: string | undefined): boolean {
    if (path === undefined || !isNew(`${path}\0${name}`)) return false;
    basis.add(path);
    if (!index.sketchOf(path).mayMakeTools && !index.leadsToClaude(path)) return false;
    if (name === undefined) return true;
    const [file, leads] = [project.document(path), LEADS.answerOf(project, path)];
    if (!file || !leads) return true;
    const isOwn = leads.byName.has(name);
    const names = new Set(isOwn ? [name] : EXPORT_OBJECTS);
    for (const one of names) {
      const lead = leads.byName.get(one);
      if (!lead || !isNew(lead)) continue;
      if (lead.matters || lead.imports.some((imported) => mayImport(file, imported))) return true;
      for (const other of lead.names) names.add(other);
    }
    if (isOwn) return false;
    for (const other of index.importsOf(path)) basis.add(other);
    return offering(project, file, leads.wildcards, name).some((module) => mayImport(file, { module, name }));
  }

  function mayImport(importer: SourceFile, { module, name }: Imported): boolean {
    const path = index.resolver.resolve(module, importer);
    if (mayMatter(path, name)) return true;
    const mayBeModule = name !== undefined && importer.language === "python";
    return mayBeModule && mayMatter(index.resolver.resolve(submoduleOf(module, name), importer), undefined);
  }

  return { matters: mayMatter(start, wanted), basis };
}
