/** Where an import of JavaScript or TypeScript may lead. */
import { readYamlData } from "../../syntax/yaml";
import { getOrAdd } from "../../values/memo";
import { join, parentOf } from "../paths";
import { type Manifests, type Settings, settingsIn, stringsIn } from "./manifests";

const ENDINGS = [".ts", ".tsx", ".mts", ".js", ".mjs", ".cjs", ".jsx"];
const CONFIG_NAMES = ["tsconfig.json", "jsconfig.json"];
const BUILD_FOLDER = /^(?:\.\/)?(?:dist|build|lib|out)\/(?:(?:esm|cjs|types|src)\/)?/;
const MAX_CONFIG_CHAIN = 8;

/** The `paths` and `baseUrl` of a configuration, after `extends`. */
interface Aliases {
  readonly baseUrl?: string;
  readonly paths?: { readonly patterns: Settings; readonly folder: string };
}

export class ScriptPaths {
  private readonly aliases = new Map<string, Aliases[]>();
  private readonly workspaces = new Map<string, ReadonlyMap<string, string>>();

  constructor(private readonly manifests: Manifests) {}

  /** The likeliest first. */
  candidates(specifier: string, folder: string): string[] {
    if (/^\.\.?(?:\/|$)/.test(specifier)) return filesFor(join(folder, specifier));
    const folders = this.manifests.foldersFrom(folder);
    return [
      ...folders.flatMap((one) => this.aliasesIn(one)).flatMap((aliases) => aliased(specifier, aliases)),
      ...folders.flatMap((one) => this.inPackages(specifier, one)),
      // Bundlers have aliases in configurations that are code. By convention these two are the root or its `src`.
      ...(/^[@~]\//.test(specifier) ? folders.map((one) => one + specifier.slice(1)) : []),
    ].flatMap(filesFor);
  }

  private aliasesIn(folder: string): Aliases[] {
    return getOrAdd(this.aliases, folder, () =>
      CONFIG_NAMES.map((name) => `${folder}/${name}`)
        .filter((path) => this.manifests.exists(path))
        .flatMap((path) => [path, ...stringsIn(this.manifests.json(path).references).map((one) => join(folder, one))])
        .map((path) => this.readAliases(path, MAX_CONFIG_CHAIN)),
    );
  }

  private readAliases(path: string, depth: number): Aliases {
    if (depth === 0) return {};
    const folder = parentOf(path);
    const config = this.manifests.json(path.endsWith(".json") ? path : `${path}.json`);
    const inherited = stringsIn(config.extends).map((base) => this.readAliases(join(folder, base), depth - 1));
    const { baseUrl, paths } = settingsIn(config.compilerOptions);
    return Object.assign(
      {},
      ...inherited,
      typeof baseUrl === "string" && { baseUrl: join(folder, baseUrl) },
      paths !== undefined && { paths: { patterns: settingsIn(paths), folder } },
    );
  }

  /** Through the `imports` of the package in this folder, or into one of its workspaces. */
  private inPackages(specifier: string, folder: string): string[] {
    if (specifier.startsWith("#")) {
      const { imports } = this.manifests.json(`${folder}/package.json`);
      return withSources(mapped(specifier, settingsIn(imports)), folder);
    }
    const [, name = "", subpath = ""] = /^((?:@[^/]+\/)?[^/]+)(.*)$/.exec(specifier) ?? [];
    const home = this.workspacesIn(folder).get(name);
    if (home === undefined) return [];
    const { exports, source, module, main } = this.manifests.json(`${home}/package.json`);
    const hasSubpaths = Object.keys(settingsIn(exports)).some((key) => key.startsWith("."));
    const entries = hasSubpaths ? settingsIn(exports) : { ".": [exports, source, module, main] };
    return withSources([...mapped(`.${subpath}`, entries), `src${subpath}`, `.${subpath}`], home);
  }

  /** The folders of the packages that this folder's manifest gathers, by name. */
  private workspacesIn(folder: string): ReadonlyMap<string, string> {
    return getOrAdd(this.workspaces, folder, () => {
      const { workspaces, dependencies } = this.manifests.json(`${folder}/package.json`);
      const pnpm = this.manifests.text(`${folder}/pnpm-workspace.yaml`);
      const globs = [
        ...stringsIn([workspaces, pnpm ? settingsIn(readYamlData(pnpm)).packages : []]),
        ...stringsIn(dependencies).flatMap((range) => /^(?:file|link):(.+)/.exec(range)?.[1] ?? []),
      ];
      const homes = [folder, ...globs.flatMap((glob) => this.expand(glob, folder))];
      return new Map(
        homes.flatMap((home) =>
          stringsIn(this.manifests.json(`${home}/package.json`).name).map((name) => [name, home]),
        ),
      );
    });
  }

  /** A part with a star stands for every entry, and `**` for two levels of them. Only packages among them count. */
  private expand(glob: string, folder: string): string[] {
    const inside = (parent: string): string[] =>
      [...this.manifests.list(parent)].filter((name) => name !== "node_modules").map((name) => `${parent}/${name}`);
    const step = (parent: string, part: string): string[] => {
      if (!part.includes("*")) return [join(parent, part)];
      return part === "**" ? inside(parent).flatMap((child) => [child, ...inside(child)]) : inside(parent);
    };
    return glob.split("/").reduce((parents, part) => parents.flatMap((parent) => step(parent, part)), [folder]);
  }
}

function aliased(specifier: string, { baseUrl, paths }: Aliases): string[] {
  return [
    ...(paths ? mapped(specifier, paths.patterns).map((target) => join(baseUrl ?? paths.folder, target)) : []),
    ...(baseUrl ? [join(baseUrl, specifier)] : []),
  ];
}

/** The targets of the pattern that fits best: an exact one, or else that with the most before its star. */
function mapped(specifier: string, patterns: Settings): string[] {
  if (Object.hasOwn(patterns, specifier)) return stringsIn(patterns[specifier]);
  const [best] = Object.keys(patterns)
    .map((pattern) => pattern.split("*"))
    .filter(([before = "", after]) => after !== undefined && specifier.startsWith(before) && specifier.endsWith(after))
    .sort(([one = ""], [other = ""]) => other.length - one.length);
  if (!best) return [];
  const [before = "", after = ""] = best;
  const middle = specifier.slice(before.length, specifier.length - after.length);
  return stringsIn(patterns[best.join("*")]).map((target) => target.split("*").join(middle));
}

/** A manifest names what the build writes, and people edit what it was made from. */
function withSources(targets: readonly string[], folder: string): string[] {
  return targets
    .map((target) => target.replace(/(?:\.d)?\.[cm]?[jt]s$/, ""))
    .flatMap((target) => (BUILD_FOLDER.test(target) ? [target.replace(BUILD_FOLDER, "src/"), target] : [target]))
    .map((target) => join(folder, target));
}

function filesFor(base: string): string[] {
  if (/\.(?:json|ya?ml|[cm]?tsx?)$/.test(base)) return [base];
  if (/\.[cm]?jsx?$/.test(base)) return [base.replace(/j(sx?)$/, "t$1"), base.replace(/\.js$/, ".tsx"), base];
  return [
    ...ENDINGS.map((ending) => base + ending),
    ...ENDINGS.map((ending) => `${base}/index${ending}`),
    `${base}.json`,
  ];
}
