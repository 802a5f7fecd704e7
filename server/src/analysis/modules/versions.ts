/** The version of a library, from the most exact thing that the project shows: the installed copy, a lock, a manifest. */
import { isWithin, type VersionRange, versionRange } from "../../values/version";
import { capturesIn, type Manifests, settingsIn, stringsIn } from "./manifests";

const DEPENDENCY_KEYS = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];
const PYTHON_LOCKS = ["uv.lock", "poetry.lock", "pdm.lock"];
const PYTHON_MANIFEST = /^(?:pyproject\.toml|setup\.py|Pipfile|[\w.-]*requirements[\w.-]*\.txt)$/;
const ENVIRONMENTS = [".venv", "venv"];

/** `folders` are those above the file that uses it, nearest first. */
export function npmVersion(name: string, folders: readonly string[], manifests: Manifests): VersionRange | undefined {
  const wantedIn = (folder: string): string[] =>
    DEPENDENCY_KEYS.flatMap((key) => stringsIn(settingsIn(manifests.json(`${folder}/package.json`)[key])[name]));
  const [wanted] = folders.flatMap(wantedIn).flatMap((written) => versionRange(written) ?? []);
  for (const folder of folders) {
    const [installed] = stringsIn(manifests.json(`${folder}/node_modules/${name}/package.json`).version);
    if (installed) return versionRange(installed);
    const locked = narrowed(npmLocked(name, folder, manifests), wanted);
    if (locked) return locked;
  }
  return wanted;
}

/** A lock file can be megabytes long, so only the lines of this package are read. */
function npmLocked(name: string, folder: string, manifests: Manifests): string[] {
  const quoted = name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  const patterns = {
    "package-lock.json": `node_modules/${quoted}":\\s*\\{\\s*"version":\\s*"([^"]+)"`,
    "pnpm-lock.yaml": `^  ['"]?/?${quoted}@(\\d[^:'"(]*)`,
    "yarn.lock": `^"?${quoted}@.*\\s+version:? "?([^"\\s]+)`,
    "bun.lock": `\\["${quoted}@(\\d[^"]*)"`,
  };
  return Object.entries(patterns).flatMap(([file, pattern]) => manifests.captures(`${folder}/${file}`, pattern));
}

export function pythonVersion(
  name: string,
  folders: readonly string[],
  manifests: Manifests,
): VersionRange | undefined {
  const spelt = name.split(/[^a-z\d]+/i).join("[-_.]");
  for (const folder of folders) {
    const installed = capturesIn(installedIn(folder, manifests).join("\n"), `^${spelt}-(\\d.*)\\.dist-info$`);
    const locked = [
      ...PYTHON_LOCKS.flatMap((file) =>
        manifests.captures(`${folder}/${file}`, `^name = "${spelt}"\\s+version = "([^"]+)"`),
      ),
      ...manifests.captures(`${folder}/Pipfile.lock`, `"${spelt}":\\s*\\{[^}]*"version":\\s*"==([^"]+)"`),
    ];
    const wanted = [...manifests.list(folder)]
      .filter((file) => PYTHON_MANIFEST.test(file))
      .flatMap((file) => requirementsOf(spelt, manifests.text(`${folder}/${file}`)));
    const ranges = [installed, locked, wanted].find((found) => found.length > 0);
    if (ranges) return versionRange(ranges.map(asNpmRange).join(" || "));
  }
  return undefined;
}

/** The entries of a virtual environment's site-packages. */
function installedIn(folder: string, manifests: Manifests): string[] {
  return ENVIRONMENTS.filter((name) => manifests.list(folder).has(name))
    .map((name) => `${folder}/${name}`)
    .flatMap((home) => [`${home}/Lib`, ...[...manifests.list(`${home}/lib`)].map((python) => `${home}/lib/${python}`)])
    .flatMap((library) => [...manifests.list(`${library}/site-packages`)]);
}

/** As pip takes them, on a line or in a string, and as the tables of Poetry and Pipenv have them. */
function requirementsOf(spelt: string, text: string): string[] {
  return [
    `(?:^|^[^#\\n]*["'])${spelt} *(?:\\[[^\\]\\n]*\\])? *\\(?((?:[<>]=?|[=~!]=) *\\d[\\w.*,<>=~! ]*)`,
    `^${spelt} *= *(?:\\{.*version *= *)?["']([^"']+)`,
  ].flatMap((pattern) => capturesIn(text, pattern));
}

function asNpmRange(specifiers: string): string {
  const clauseOf = (specifier: string): string => {
    const [, operator = "", written = ""] = /([<>=~!^]*)\s*(\d+(?:\.(?:\d+|\*)){0,2})/.exec(specifier) ?? [];
    const parts = written.split(".");
    if (operator === "!=" || written === "") return "";
    if (operator === "~=") return `>=${written} ${parts.slice(0, -1).join(".")}.x`;
    if (written.includes("*") || /^[~^]$/.test(operator)) return operator.replace("==", "") + written;
    return operator.replace(/^==+/, "") + [...parts, "0", "0"].slice(0, 3).join(".");
  };
  return specifiers.split(",").map(clauseOf).join(" ");
}

/** A lock may hold several versions, for several dependents. The manifest says which of them are this package's. */
function narrowed(locked: readonly string[], wanted: VersionRange | undefined): VersionRange | undefined {
  const fitting = [...new Set(locked)].filter((version) => wanted === undefined || isWithin(version, wanted));
  return fitting.length > 0 ? versionRange(fitting.join(" || ")) : undefined;
}
