import { readFileSync } from "node:fs";
import { Project } from "../../server/src/analysis/project";
import { builtinCatalog } from "../../server/src/catalog";
import { isChecked } from "../../server/src/syntax/languages";

export const TODAY = "2026-12-25";

export function loadGrammar(fileName) {
  const folder = fileName === "web-tree-sitter.wasm" ? "web-tree-sitter" : "@vscode/tree-sitter-wasm/wasm";
  return readFileSync(new URL(`../../node_modules/${folder}/${fileName}`, import.meta.url));
}

let files = {};
let settings = {};
let paths = new Set<string>();

// One project serves all tests, since each one compiles its grammars anew.
const project = await Project.create({
  today: () => settings.today ?? TODAY,
  read: (path) => files[path],
  list: (folder) =>
    new Set(
      Object.keys(files)
        .filter((path) => path.startsWith(`${folder}/`))
        .map((path) => path.slice(folder.length).split("/")[1]),
    ),
  projectFiles: () => paths,
  isSmallProject: () => !settings.isLarge,
  loadGrammar,
  optionsFor: () => ({
    catalog: settings.catalog ?? builtinCatalog,
    declared: { models: settings.models ?? [], platforms: settings.platforms, betas: settings.betas ?? [] },
    severities: settings.severities ?? {},
  }),
});

/**
 * The project over these files, by absolute path, until the next call.
 * `options`: { models, platforms, betas, severities, catalog, today, isLarge }.
 */
export function projectOf(newFiles, options = {}) {
  files = newFiles;
  settings = options;
  paths = new Set(Object.keys(files).filter(isChecked).sort());
  project.changedOnDisk();
  return project;
}
