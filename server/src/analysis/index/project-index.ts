/** Who imports what in a project. It reads a file when an answer first needs it, and again only once it has changed. */
import { languageOfPath } from "../../syntax/languages";
import { getOrAdd } from "../../values/memo";
import type { VersionRange } from "../../values/version";
import { isManifest, Manifests } from "../modules/manifests";
import { type Importer, Resolver } from "../modules/resolver";
import { npmVersion, pythonVersion } from "../modules/versions";
import { parentOf } from "../paths";
import type { Document, Host } from "../project";
import { Graph, reachable } from "./graph";
import { type Sketch, sketchOf } from "./sketch";

export interface Files {
  readonly host: Host;
  isOpen(path: string): boolean;
  document(path: string): Document | undefined;
}

const EMPTY: Sketch = { specifiers: [], showsClaude: false };

/** All that rests on which files exist and what the manifests say. */
class Layout {
  readonly manifests: Manifests;
  readonly resolver: Resolver;
  readonly imports = new Graph();
  readonly versions = new Map<string, VersionRange | undefined>();
  /** The lists of files whose imports are all in the graph, but for those in `edited`. */
  readonly indexed = new WeakSet<readonly string[]>();
  readonly edited = new Set<string>();

  constructor({ host, isOpen }: Files) {
    this.manifests = new Manifests(host);
    this.resolver = new Resolver(this.manifests, isOpen);
  }
}

export class ProjectIndex {
  private readonly sketches = new Map<string, Sketch>();
  private layout: Layout;

  constructor(private readonly files: Files) {
    this.layout = new Layout(files);
  }

  get resolver(): Resolver {
    return this.layout.resolver;
  }

  /** The text of a file has changed. */
  edited(path: string): void {
    this.sketches.delete(path);
    if (this.layout.imports.has(path)) this.layout.edited.add(path);
  }

  /** A file or folder was created, changed or deleted. Without one, anything may have been. */
  changedOnDisk(path?: string): void {
    const isPlainChange = path !== undefined && this.layout.imports.has(path) && this.layout.manifests.exists(path);
    if (!isPlainChange || isManifest(path)) this.layout = new Layout(this.files);
    if (isPlainChange) this.edited(path);
    else
      for (const known of this.sketches.keys())
        if (path === undefined || known === path || known.startsWith(`${path}/`)) this.sketches.delete(known);
  }

  sketchOf(path: string): Sketch {
    return getOrAdd(this.sketches, path, () => {
      const document = this.files.document(path);
      return document ? sketchOf(document) : EMPTY;
    });
  }

  /** From a caller that has read the file already. */
  addSketch(path: string, sketch: Sketch): void {
    this.edited(path);
    this.sketches.set(path, sketch);
  }

  /** The files of the project that it may import. Only it is read. */
  importsOf(path: string): readonly string[] {
    const { imports, edited, resolver } = this.layout;
    if (edited.delete(path) || !imports.has(path)) {
      const importer = { path, language: languageOfPath(path) ?? "tsx" };
      const targets = this.sketchOf(path).specifiers.flatMap(
        (specifier) => resolver.resolve(specifier, importer) ?? [],
      );
      imports.set(path, [...new Set(targets)]);
    }
    return imports.from(path);
  }

  /** The files that may import it. The first call reads the whole project. */
  importersOf(path: string): string[] {
    this.complete(path);
    return this.layout.imports.to(path);
  }

  /** It, and the files that may import it directly or through others, the nearest first. */
  dependentsOf(path: string): Set<string> {
    this.complete(path);
    return reachable([path], (one) => this.layout.imports.to(one));
  }

  /** Reads the project of this file, one file a step, for a caller that must stay responsive. */
  *build(path: string): Generator<void, void> {
    const files = this.files.host.projectFiles(path);
    const { layout } = this;
    if (layout.indexed.has(files)) return;
    for (const file of files) {
      if (!layout.imports.has(file) && !/\.jsonl?$/.test(file)) this.importsOf(file);
      yield;
    }
    layout.indexed.add(files);
  }

  /** Of an npm package, or in Python of a distribution such as `pydantic-ai`. */
  versionOf(name: string, user: Importer): VersionRange | undefined {
    const { versions, manifests } = this.layout;
    const read = user.language === "python" || user.language === "notebook" ? pythonVersion : npmVersion;
    const folder = parentOf(user.path);
    return getOrAdd(versions, `${user.language}\0${folder}\0${name}`, () =>
      read(name, manifests.foldersFrom(folder), manifests),
    );
  }

  private complete(path: string): void {
    for (const _step of this.build(path));
    for (const file of this.layout.edited) this.importsOf(file);
  }
}
