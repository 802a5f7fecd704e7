/** Who imports what in a project. It reads a file when an answer first needs it, and again only once it has changed. */
import { languageOfPath } from "../../syntax/languages";
import { getOrAdd } from "../../values/memo";
import type { VersionRange } from "../../values/version";
import { isManifest, Manifests } from "../modules/manifests";
import { type Importer, Resolver } from "../modules/resolver";
import { npmVersion, pythonVersion } from "../modules/versions";
import { parentOf } from "../paths";
import type { Document, Host } from "../project";
import { Graph, reachable, sourcesFirst } from "./graph";
import { isSameSketch, NO_SKETCH, type Sketch, sketchOf } from "./sketch";

export interface Files {
  readonly host: Host;
  isOpen(path: string): boolean;
  document(path: string): Document | undefined;
}

/** All that rests on which files exist and what the manifests say. */
class Layout {
  readonly manifests: Manifests;
  readonly resolver: Resolver;
  readonly imports = new Graph();
  readonly versions = new Map<string, VersionRange | undefined>();
  /** The lists of files whose imports are all in the graph. */
  readonly indexed = new WeakSet<ReadonlySet<string>>();
  /** Whether a file leads to one that shows Claude. */
  readonly leads = new Map<string, boolean>();
  readonly adapters = new Map<ReadonlySet<string>, readonly string[]>();

  constructor({ host, isOpen }: Files) {
    this.manifests = new Manifests(host);
    this.resolver = new Resolver(this.manifests, isOpen);
  }
}

export class ProjectIndex {
  /** Grows with each change. */
  revision = 0;
  /** A whole project has been read, so reading it again costs little. */
  wasBuilt = false;
  private layout: Layout;
  private layoutRevision = 0;
  private readonly revisions = new Map<string, number>();
  private readonly sketches = new Map<string, Sketch>();
  private readonly outdated = new Set<string>();

  constructor(private readonly files: Files) {
    this.layout = new Layout(files);
  }

  get resolver(): Resolver {
    return this.layout.resolver;
  }

  /** The text of a file has changed. */
  edited(path: string): void {
    this.revisions.set(path, ++this.revision);
    if (this.sketches.has(path)) this.outdated.add(path);
  }

  /** A file or folder was created, changed or deleted. Without one, anything may have been. */
  changedOnDisk(path?: string): void {
    if (path !== undefined && this.layout.manifests.isAsListed(path) && languageOfPath(path) && !isManifest(path)) {
      this.edited(path);
      return;
    }
    this.layout = new Layout(this.files);
    this.layoutRevision = ++this.revision;
    for (const known of this.sketches.keys())
      if (path === undefined || known === path || known.startsWith(`${path}/`)) this.sketches.delete(known);
  }

  hasChangedSince(revision: number, paths: readonly string[]): boolean {
    if (revision === this.revision) return false;
    return revision < this.layoutRevision || paths.some((path) => (this.revisions.get(path) ?? 0) > revision);
  }

  sketchOf(path: string): Sketch {
    this.takeInEdits();
    return getOrAdd(this.sketches, path, () => this.readSketch(path));
  }

  /** From a caller that has read the file already. */
  addSketch(path: string, sketch: Sketch): void {
    if (!this.sketches.has(path)) this.sketches.set(path, sketch);
  }

  /** It is worth running: it shows a sign of Claude or of a tool, or may pass tools or a model on to a module that does. */
  isEntry(path: string): boolean {
    const { showsClaude, mayMakeTools, mayDefineOwnTools, mayPassInput } = this.sketchOf(path);
    return showsClaude || mayMakeTools || mayDefineOwnTools || (mayPassInput && this.leadsToClaude(path));
  }

  /** The files of the project that it may import. Only it is read. */
  importsOf(path: string): readonly string[] {
    const { specifiers } = this.sketchOf(path);
    const { imports, resolver } = this.layout;
    if (!imports.has(path)) {
      const importer = { path, language: languageOfPath(path) ?? "tsx" };
      imports.set(path, [...new Set(specifiers.flatMap((specifier) => resolver.resolve(specifier, importer) ?? []))]);
    }
    return imports.from(path);
  }

  /** The files that may import it. The first call reads the whole project. */
  importersOf(path: string): string[] {
    const isMember = this.membersAround(path);
    return this.layout.imports.to(path).filter(isMember);
  }

  /** It, and the files that may import it directly or through others, the nearest first. */
  dependentsOf(path: string): Set<string> {
    const isMember = this.membersAround(path);
    return reachable([path], (one) => this.layout.imports.to(one).filter(isMember));
  }

  /** The files of its project that may turn the project's own tool objects into a library's. */
  possibleAdapters(path: string): readonly string[] {
    this.takeInEdits();
    const files = this.files.host.projectFiles(path);
    return getOrAdd(this.layout.adapters, files, () =>
      [...files].filter((one) => !/\.jsonl?$/.test(one) && this.sketchOf(one).mayAdaptTools),
    );
  }

  /** In this order a file's users have been run by the time that it asks for them, so none is run twice. */
  importersFirst(paths: readonly string[]): string[] {
    return sourcesFirst(paths, (path) => this.importsOf(path));
  }

  /** Reads the project of this file, one file a step, for a caller that must stay responsive. */
  *build(path: string): Generator<void, void> {
    const files = this.files.host.projectFiles(path);
    const { layout } = this;
    if (layout.indexed.has(files)) return;
    for (const file of files) {
      if (!/\.jsonl?$/.test(file)) this.importsOf(file);
      yield;
    }
    layout.indexed.add(files);
    this.wasBuilt = true;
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

  /** The graph also has whatever else was asked about, such as a test, and no answer may depend on that. */
  private membersAround(path: string): (other: string) => boolean {
    for (const _step of this.build(path));
    this.takeInEdits();
    const files = this.files.host.projectFiles(path);
    return (other) => files.has(other);
  }

  /** It shows a sign of Claude, or may pass tools or a model on to a module that does. */
  leadsToClaude(path: string): boolean {
    const { leads } = this.layout;
    this.takeInEdits();
    const known = leads.get(path);
    if (known !== undefined) return known;
    const tried = new Set([path]);
    for (const one of tried) {
      if (leads.get(one) === false) continue;
      const { showsClaude, mayPassInput, isBarrel } = this.sketchOf(one);
      if (showsClaude || leads.get(one)) {
        leads.set(path, true);
        return true;
      }
      if (mayPassInput || isBarrel) for (const imported of this.importsOf(one)) tried.add(imported);
    }
    for (const one of tried) leads.set(one, false);
    return false;
  }

  /** Most keystrokes leave a file's sketch as it was, and with it all that was worked out from it. */
  private takeInEdits(): void {
    for (const path of this.outdated) {
      this.outdated.delete(path);
      const sketch = this.readSketch(path);
      const before = this.sketches.get(path);
      if (before && isSameSketch(before, sketch)) continue;
      this.sketches.set(path, sketch);
      this.layout.leads.clear();
      this.layout.adapters.clear();
      this.layout.imports.delete(path);
      this.importsOf(path);
    }
  }

  private readSketch(path: string): Sketch {
    const document = this.files.document(path);
    return document ? sketchOf(document) : NO_SKETCH;
  }
}
