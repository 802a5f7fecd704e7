/** Loads the modules of the same project that a file imports. */
import type { ChangedLiterals, ModuleSource, Modules } from "../evaluate/library";
import { programOf } from "../syntax/code";
import { readJson } from "../syntax/json";
import { readYaml } from "../syntax/yaml";
import { withinLimits } from "../values/limits";
import { getOrAdd } from "../values/memo";
import type { SourceFile } from "../values/source";
import { verdictOn } from "./index/relevant-names";
import { offering } from "./index/wildcards";
import { submoduleOf } from "./modules/python-paths";
import { parentOf } from "./paths";
import type { Project } from "./project";

const MAX_MODULE_LENGTH = 2_000_000;
const PACKAGE_FILE = "/__init__.py";

/** Every path that is tried is added to `dependencies`. Each module is passed through `complete` once. */
export function modulesOf(
  project: Project,
  dependencies: Set<string>,
  complete: (module: ModuleSource) => ModuleSource,
  changedLiterals: ChangedLiterals,
): Modules {
  const { index } = project;
  const found = new Map<string, Map<string, SourceFile | undefined>>();
  const loaded = new Map<string, ModuleSource | undefined>();
  const mentioned = new Map<string, Map<string, boolean>>();
  const noted = new Set<Iterable<string>>();

  /** The same lists come again and again. */
  function noteOnce(paths: Iterable<string>, note: (path: string) => unknown): void {
    if (noted.size < noted.add(paths).size) for (const path of paths) note(path);
  }

  function find(specifier: string, importer: SourceFile): SourceFile | undefined {
    const { resolver } = index;
    const path = resolver.resolve(specifier, importer);
    const candidates = resolver.candidates(specifier, importer);
    for (const tried of path ? candidates.slice(0, candidates.indexOf(path) + 1) : candidates) dependencies.add(tried);
    if (path) return project.document(path);
    // A folder of Python files is a package even without an `__init__.py`.
    const implied = candidates.find((one) => one.endsWith(PACKAGE_FILE) && resolver.hasFolder(parentOf(one)));
    return implied === undefined ? undefined : { path: implied, language: "python", text: "" };
  }

  function fileOf(specifier: string, importer: SourceFile): SourceFile | undefined {
    return getOrAdd(
      getOrAdd(found, importer.path, () => new Map()),
      specifier,
      () => find(specifier, importer),
    );
  }

  /** A module that never spells a name, and passes on no others wholesale, cannot have it. */
  function mayOffer({ path, text, language }: SourceFile, name: string | undefined): boolean {
    if (text.length > MAX_MODULE_LENGTH) return false;
    if (name === undefined || name === "default" || language === "json") return true;
    return index.sketchOf(path).passesOnAll || text.includes(name);
  }

  return {
    changedLiterals,
    load(specifier, importer, name) {
      const file = fileOf(specifier, importer);
      if (file && !loaded.has(file.path) && mayOffer(file, name)) {
        const module = withinLimits(() => read(project, file));
        loaded.set(file.path, module && complete(module));
      }
      return file && loaded.get(file.path);
    },
    isRelevant(specifier, importer, name) {
      const file = fileOf(specifier, importer);
      const verdict = file && verdictOn(project, file.path, name);
      if (verdict) noteOnce(verdict.basis, (path) => dependencies.add(path));
      return verdict?.matters ?? false;
    },
    pathOf: (specifier, importer) => fileOf(specifier, importer)?.path,
    submodule: (specifier, importer, name) =>
      fileOf(specifier, importer)?.path.endsWith(PACKAGE_FILE) ? submoduleOf(specifier, name) : undefined,
    mentions(specifier, importer, name) {
      const file = fileOf(specifier, importer);
      return (
        file !== undefined &&
        getOrAdd(
          getOrAdd(mentioned, file.path, () => new Map()),
          name,
          () => hasWord(file.text, name),
        )
      );
    },
    offering(specifiers, importer, name) {
      noteOnce(specifiers, (specifier) => fileOf(specifier, importer));
      return offering(project, importer, specifiers, name);
    },
  };
}

function hasWord(text: string, word: string): boolean {
  const isInName = (offset: number): boolean => /[\p{L}\p{N}_]/u.test(text.charAt(offset));
  for (let start = text.indexOf(word); start >= 0 && word !== ""; start = text.indexOf(word, start + 1))
    if (!isInName(start - 1) && !isInName(start + word.length)) return true;
  return false;
}

function read(project: Project, file: SourceFile): ModuleSource | undefined {
  if (file.language !== "json" && file.language !== "yaml") {
    const parsed = project.parsers.parse(file);
    return { file: parsed.file, program: programOf(parsed) };
  }
  const value = file.language === "json" ? readJson(file).roots[0] : readYaml(file);
  const at = value?.at;
  return (
    at && {
      file,
      program: [
        {
          kind: "assign",
          at,
          target: { kind: "name", at, name: "default" },
          value: { kind: "constant", at, value },
          scope: "const",
        },
      ],
    }
  );
}
