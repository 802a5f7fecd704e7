/** Finds the modules of the same project that a file imports. */
import { CLAUDE_PREFILTER } from "../catalog/prefilter";
import type { ModuleLoader, ModuleSource } from "../evaluate/machine";
import { programOf } from "../syntax/code";
import { readJson } from "../syntax/json";
import { LimitError, type SourceFile } from "../values/source";
import type { Project } from "./project";

const SCRIPT_ENDINGS = [".ts", ".tsx", ".mts", ".js", ".mjs", ".cjs", ".jsx"];

/** Python packages that are never the project's own, even where one of its files has the same name. */
const LIBRARIES =
  /^(?:anthropic|openai|boto3|botocore|requests|httpx|aiohttp|urllib|litellm|lang(?:chain|graph)\w*|pydantic|streamlit|rich|typer|mcp|os|sys|re|io|json|copy|time|enum|types|typing\w*|logging|argparse|asyncio|pathlib|datetime|textwrap|itertools|functools|collections|dataclasses)(?:\.|$)/;

/** How far above a Python file its import root may lie. */
const MAX_ROOT_DEPTH = 6;
const MAX_MODULE_LENGTH = 2_000_000;

/** Dated betas, schemas and base URLs matter to an importer even where nothing names Claude. */
const OTHER_SIGNS = /-20\d\d-\d\d-\d\d|inputSchema|properties["']?\s*[:=]|\bz\.object/;

/** Every path that is tried is added to `dependencies`. */
export function moduleLoader(project: Project, dependencies: Set<string>): ModuleLoader {
  const found = new Map<string, SourceFile | undefined>();
  const loaded = new Map<string, ModuleSource | undefined>();

  function find(specifier: string, importer: SourceFile): SourceFile | undefined {
    for (const path of (importer.language === "python" ? pythonPaths : scriptPaths)(specifier, importer.path)) {
      dependencies.add(path);
      const document = path === importer.path ? undefined : project.document(path);
      if (document) return document;
    }
    return undefined;
  }

  return (specifier, importer, name) => {
    if (importer.language === "python" ? LIBRARIES.test(specifier) : !/^(?:\.|[@~]\/)/.test(specifier))
      return undefined;
    const key = `${importer.path}\0${specifier}`;
    if (!found.has(key)) found.set(key, find(specifier, importer));
    const file = found.get(key);
    if (!file) return undefined;
    if (!loaded.has(file.path) && mayOffer(file, name)) loaded.set(file.path, read(project, file));
    return loaded.get(file.path);
  };
}

/** The major version that the nearest installed copy, or else the nearest manifest, gives. */
export function packageMajor(project: Project, name: string, from: string): number | undefined {
  for (const folder of foldersAbove(from)) {
    const installed = /"version"\s*:\s*"(\d+)/.exec(
      project.host.read(`${folder}/node_modules/${name}/package.json`) ?? "",
    );
    const wanted = new RegExp(`"${name}"\\s*:\\s*"[~^]?(\\d+)`).exec(project.host.read(`${folder}/package.json`) ?? "");
    const major = (installed ?? wanted)?.[1];
    if (major) return Number(major);
  }
  return undefined;
}

function mayOffer({ text, path }: SourceFile, name: string | undefined): boolean {
  if (text.length > MAX_MODULE_LENGTH) return false;
  if (/export\s*\*|import\s+\*\s*$/m.test(text)) return true;
  if (name !== undefined && name !== "default" && !text.includes(name) && !path.endsWith(".json")) return false;
  const passesOn = name !== undefined && (path.endsWith("/__init__.py") || /export\s*\{[^}]*\}\s*from/.test(text));
  return passesOn || CLAUDE_PREFILTER.test(text) || OTHER_SIGNS.test(text);
}

/** A module past a limit is unknown to its importer, and is reported when it is checked itself. */
function read(project: Project, file: SourceFile): ModuleSource | undefined {
  try {
    if (file.language !== "json") {
      const parsed = project.parsers.parse(file);
      return { file: parsed.file, program: programOf(parsed) };
    }
    const [value] = readJson(file).roots;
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
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}

function scriptPaths(specifier: string, importer: string): string[] {
  // `@/` and `~/` are by convention the project's root or its `src`.
  const bases = specifier.startsWith(".")
    ? [join(parentOf(importer), specifier)]
    : foldersAbove(importer)
        .slice(0, MAX_ROOT_DEPTH * 2)
        .map((folder) => folder + specifier.slice(1));
  return bases.flatMap((base) => {
    if (/\.(?:json|[cm]?tsx?)$/.test(base)) return [base];
    if (/\.[cm]?jsx?$/.test(base)) return [base.replace(/j(sx?)$/, "t$1"), base.replace(/\.js$/, ".tsx"), base];
    return [
      ...SCRIPT_ENDINGS.map((ending) => base + ending),
      ...SCRIPT_ENDINGS.map((ending) => `${base}/index${ending}`),
    ];
  });
}

function pythonPaths(specifier: string, importer: string): string[] {
  const dots = /^\.*/.exec(specifier)?.[0].length ?? 0;
  const tail = specifier.slice(dots).replaceAll(".", "/");
  const folders = foldersAbove(importer);
  const roots = dots > 0 ? folders.slice(dots - 1, dots) : folders.slice(0, MAX_ROOT_DEPTH);
  return roots.flatMap((root) =>
    tail ? [`${root}/${tail}.py`, `${root}/${tail}/__init__.py`] : [`${root}/__init__.py`],
  );
}

function parentOf(path: string): string {
  return path.slice(0, Math.max(path.lastIndexOf("/"), 0));
}

/** Nearest first. */
function foldersAbove(path: string): string[] {
  const folders: string[] = [];
  for (let folder = parentOf(path); folder; folder = parentOf(folder)) folders.push(folder);
  return folders;
}

function join(folder: string, relative: string): string {
  return relative
    .split("/")
    .reduce(
      (path, part) => (part === ".." ? parentOf(path) : part === "." || part === "" ? path : `${path}/${part}`),
      folder,
    );
}
