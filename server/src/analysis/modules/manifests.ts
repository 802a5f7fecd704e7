import { parse } from "jsonc-parser";
import { getOrAdd } from "../../values/memo";
import { nameOf, parentOf, upFrom } from "../paths";
import type { Host } from "../project";

export type Settings = Readonly<Record<string, unknown>>;

const MANIFEST =
  /^(?:package(?:-lock)?\.json|[jt]sconfig[\w.-]*\.json|pnpm-(?:workspace|lock)\.yaml|[\w.-]*requirements[\w.-]*\.txt|pyproject\.toml|setup\.py|Pipfile|\w+\.lock)$/;

/** A change to it may alter what any import means, or the version of a library. */
export function isManifest(path: string): boolean {
  return MANIFEST.test(nameOf(path));
}

/** The files that say how a project is laid out and what it depends on. Each is parsed once. */
export class Manifests {
  private readonly listed = new Map<string, ReadonlySet<string>>();
  private readonly existing = new Map<string, boolean>();
  private readonly parsed = new Map<string, Settings>();
  private readonly captured = new Map<string, readonly string[]>();

  constructor(private readonly host: Host) {}

  list(folder: string): ReadonlySet<string> {
    return getOrAdd(this.listed, folder, () => this.host.list(folder));
  }

  /** The file was there when its folder was first listed, and still is. */
  isAsListed(path: string): boolean {
    const folder = parentOf(path);
    return [this.listed.get(folder), this.host.list(folder)].every((entries) => entries?.has(nameOf(path)));
  }

  exists(path: string): boolean {
    return getOrAdd(this.existing, path, () => this.list(parentOf(path)).has(nameOf(path)));
  }

  /** The folder and those above it, as far as the top of its repository. */
  foldersFrom(folder: string): string[] {
    const folders = upFrom(folder);
    const top = folders.findIndex((one) => this.list(one).has(".git"));
    return top < 0 ? folders : folders.slice(0, top + 1);
  }

  /** Empty where there is no such file. */
  text(path: string): string {
    return (this.exists(path) && this.host.read(path)) || "";
  }

  /** Every folder of a monorepo asks the same of its lock, which can be megabytes long. */
  captures(path: string, pattern: string): readonly string[] {
    if (!this.exists(path)) return [];
    return getOrAdd(this.captured, `${path}\0${pattern}`, () => capturesIn(this.text(path), pattern));
  }

  /** Empty where there is no such file, or it holds no object. */
  json(path: string): Settings {
    return getOrAdd(this.parsed, path, () => settingsIn(parse(this.text(path), [], { allowTrailingComma: true })));
  }
}

export function settingsIn(value: unknown): Settings {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Settings) : {};
}

/** All the strings in a setting, however they are nested. */
export function stringsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return typeof value === "object" && value !== null ? Object.values(value).flatMap(stringsIn) : [];
}

export function capturesIn(text: string, pattern: string): string[] {
  return text === "" ? [] : [...text.matchAll(new RegExp(pattern, "gim"))].flatMap(([, capture]) => capture ?? []);
}
