/** Where an import of Python may lead. */
import { upFrom } from "../paths";
import type { Manifests } from "./manifests";

export function submoduleOf(specifier: string, name: string): string {
  return specifier.endsWith(".") ? specifier + name : `${specifier}.${name}`;
}

/** The likeliest first. */
export function pythonCandidates(specifier: string, folder: string, manifests: Manifests): string[] {
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const parts = specifier.slice(dots).split(".").filter(Boolean);
  const roots = dots > 0 ? upFrom(folder).slice(dots - 1, dots) : importRoots(folder, manifests);
  return roots.flatMap((root) => {
    const base = [root, ...parts].join("/");
    return parts.length > 0 ? [`${base}/__init__.py`, `${base}.py`] : [`${base}/__init__.py`];
  });
}

/**
 * The source does not show from where it is run. A package is imported from the folder above it, so it counts as a root
 * only when no other folder has the module.
 */
function importRoots(folder: string, manifests: Manifests): string[] {
  const folders = manifests.foldersFrom(folder);
  const isPackage = (one: string): boolean => manifests.list(one).has("__init__.py");
  return [
    ...folders.filter((one) => !isPackage(one)),
    ...folders.filter((one) => manifests.list(one).has("src")).map((one) => `${one}/src`),
    ...folders.filter(isPackage),
  ];
}
