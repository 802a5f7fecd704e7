/** The one resolver of names across files: what a name stands for, and where a variable is read. */

import { programOf } from "../../syntax/code";
import { readJson } from "../../syntax/json";
import type { Statement } from "../../syntax/program";
import { groupBy } from "../../values/group";
import { withinLimits } from "../../values/limits";
import { getOrAdd } from "../../values/memo";
import type { SourceFile } from "../../values/source";
import { submoduleOf } from "../modules/python-paths";
import type { Document, Project } from "../project";
import { readDocument } from "../read";
import {
  asExpression,
  type Occurrence,
  type Outline,
  outlineProgram,
  type Scope,
  stringOf,
  type Variable,
  variableNamed,
} from "./outline";
import { offering } from "./wildcards";

/** A variable, or a module of the project by its path. */
type Meaning = Variable | string;

/** It holds on to the files that it has read, so it serves one task on a project that does not change meanwhile. */
export class Names {
  private readonly outlines = new Map<string, Outline | undefined>();
  private readonly byMeaning = new Map<string, ReadonlyMap<Meaning | undefined, readonly Occurrence[]>>();
  private readonly namesByMeaning = new Map<string, ReadonlyMap<Meaning | undefined, readonly string[]>>();
  private readonly exported = new Map<string, Meaning | undefined>();

  constructor(private readonly project: Project) {}

  /** Undefined for a file that cannot be read, which its analysis reports. */
  outlineOf(path: string): Outline | undefined {
    return getOrAdd(this.outlines, path, () => {
      const document = this.project.document(path);
      return document && withinLimits(() => this.read(document));
    });
  }

  /** The variable that a name, an import or a module's member stands for, in whichever file declares it. */
  variableOf(occurrence: Occurrence): Variable | undefined {
    const meaning = this.meaningOf(occurrence);
    return typeof meaning === "string" ? undefined : meaning;
  }

  /** The path of the module that it stands for as a whole. */
  moduleOf(occurrence: Occurrence): string | undefined {
    const meaning = this.meaningOf(occurrence);
    return typeof meaning === "string" ? meaning : undefined;
  }

  /**
   * Every place in the project that reads the variable, under any name. An import or export only passes it on, and is
   * none. A use of its module as a whole is one.
   */
  readsOf(variable: Variable): Occurrence[] {
    const { path } = variable.scope.source;
    const paths = variable.scope.parent ? [path] : this.filesNaming(variable);
    return paths.flatMap((one) => {
      const byMeaning = getOrAdd(this.byMeaning, one, () =>
        groupBy(this.outlineOf(one)?.occurrences ?? [], (occurrence) => this.meaningOf(occurrence)),
      );
      const wholes = variable.scope.parent ? [] : (byMeaning.get(path) ?? []).filter((module) => !isQualifier(module));
      return [...(byMeaning.get(variable) ?? []), ...wholes].filter((occurrence) => !passesOn(occurrence));
    });
  }

  /** Its own file and that file's importers, and further ones where they have a name that it goes by. */
  private filesNaming(variable: Variable): string[] {
    const { index } = this.project;
    const { path } = variable.scope.source;
    const names = new Set([variable.name]);
    const files = new Set([path, ...index.importersOf(path)]);
    for (const one of index.dependentsOf(path)) {
      const text = this.project.document(one)?.text ?? "";
      if (!files.has(one) && ![...names].some((name) => text.includes(name))) continue;
      files.add(one);
      for (const name of this.exportedNames(one).get(variable) ?? []) {
        if (name === "default") for (const importer of index.importersOf(one)) files.add(importer);
        else names.add(name);
      }
    }
    return [...files];
  }

  private exportedNames(path: string): ReadonlyMap<Meaning | undefined, readonly string[]> {
    return getOrAdd(this.namesByMeaning, path, () => {
      const outline = this.outlineOf(path);
      const names = [...(outline?.exports.keys() ?? []), ...(outline?.top.variables.keys() ?? [])];
      return groupBy(names, (name) => this.exportOf(path, name));
    });
  }

  private meaningOf(occurrence: Occurrence, seen = new Set<Variable>()): Meaning | undefined {
    const { node, scope } = occurrence;
    if (node.kind === "import") {
      const module = this.project.index.resolver.resolve(node.module, scope.source);
      if (node.name === undefined) return module;
      return (module && this.exportOf(module, node.name)) ?? this.submodule(node.module, node.name, scope);
    }
    if (node.kind === "member") {
      const module = this.meaningOf({ node: node.object, scope }, seen);
      const key = stringOf(node.key);
      return typeof module === "string" && key !== undefined ? this.memberOf(module, key) : undefined;
    }
    if (node.kind !== "name") return undefined;
    const variable = variableNamed(node.name, scope);
    if (variable) return this.origin(variable, seen);
    return scope.source.language === "python" ? this.exportOf(scope.source.path, node.name) : undefined;
  }

  /** What a variable imports, or else itself. */
  private origin(variable: Variable, seen = new Set<Variable>()): Meaning {
    const link = seen.has(variable) ? undefined : variable.values.find(({ parent }) => parent && isLink(parent));
    return (link && this.meaningOf(link, seen.add(variable))) ?? variable;
  }

  private exportOf(path: string, name: string): Meaning | undefined {
    const key = `${path}\0${name}`;
    if (this.exported.has(key)) return this.exported.get(key);
    // While it is being looked for it has no meaning, which ends a cycle of re-exports.
    this.exported.set(key, undefined);
    const outline = this.outlineOf(path);
    const meaning = outline && this.lookUp(outline, name);
    this.exported.set(key, meaning);
    return meaning;
  }

  private lookUp({ exports, top, wildcards, source }: Outline, name: string): Meaning | undefined {
    const exported = exports.get(name);
    if (exported) return this.meaningOf(exported);
    const variable = top.variables.get(name);
    if (variable) return this.origin(variable);
    for (const specifier of offering(this.project, source, wildcards, name)) {
      const module = this.project.index.resolver.resolve(specifier, source);
      const meaning = module && this.exportOf(module, name);
      if (meaning) return meaning;
    }
    return undefined;
  }

  private memberOf(module: string, name: string): Meaning | undefined {
    const top = module.endsWith("/__init__.py") ? this.outlineOf(module)?.top : undefined;
    return this.exportOf(module, name) ?? (top && this.submodule(".", name, top));
  }

  private submodule(parent: string, name: string, { source }: Scope): string | undefined {
    return source.language === "python"
      ? this.project.index.resolver.resolve(submoduleOf(parent, name), source)
      : undefined;
  }

  private read(document: Document): Outline | undefined {
    if (document.language === "markdown" || document.language === "yaml") return undefined;
    if (/^json/.test(document.language)) return outlineProgram(document, programOfData(document));
    const { source } = readDocument(this.project, document);
    return outlineProgram(source, programOf(this.project.parsers.parse(source)));
  }
}

function programOfData(file: SourceFile): Statement[] {
  return readJson(file).roots.map((root) => {
    const { at } = root;
    return {
      kind: "assign",
      at,
      target: { kind: "name", at, name: "default" },
      value: asExpression(root),
      scope: "const",
    };
  });
}

/** An assignment that binds an import, or `export default name`. */
function isLink({ node }: Occurrence): boolean {
  if (node.kind !== "assign" || (node.target.kind !== "name" && node.target.kind !== "parts")) return false;
  const isDefault = node.target.kind === "name" && node.target.name === "default" && node.value.kind === "name";
  return isDefault || node.value.kind === "import";
}

function passesOn({ isExported = false, parent }: Occurrence): boolean {
  return isExported || (parent !== undefined && isLink(parent));
}

/** It stands before a member that is named, as `config` does in `config.TOOLS`. */
function isQualifier({ parent }: Occurrence): boolean {
  return parent?.node.kind === "member" && stringOf(parent.node.key) !== undefined;
}
