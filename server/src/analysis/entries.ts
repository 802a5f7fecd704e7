/** Keeps what each entry came to, until a file or setting that it rests on changes. */

import type { Catalog } from "../catalog/types";
import type { FileOptions } from "../config/options";
import { getOrAdd, getOrCompute } from "../values/memo";
import { type Entry, emptyEntry, runEntry } from "./entry";
import { type Footprint, footprintOf } from "./footprint";
import { mayConcernClaude } from "./index/sketch";
import type { Document, Project } from "./project";

/** An entry holds all its values, so only those used last are kept whole: so many, with so much text in all. */
const KEPT = { entries: 64, characters: 1_000_000 };

interface Result {
  /** The index's `revision` when it was made. */
  readonly revision: number;
  readonly catalog: Catalog;
  readonly settings: string;
  readonly footprint: Footprint;
}

export class Entries {
  private readonly results = new Map<string, Result>();
  private readonly whole = new Map<string, Entry>();

  /** One edit may touch many files with the same user. */
  private readonly ofCopies = new WeakMap<Project, Map<string, Entry>>();

  /** A copy of the project with edits is run afresh, and its results go with it. */
  run(project: Project, document: Document): Entry {
    const { path } = document;
    const gainedSign = project.isEdited && mayConcernClaude(document);
    if (!gainedSign && !project.index.isEntry(path)) return emptyEntry(document);
    const options = project.host.optionsFor(path);
    if (project.isEdited) {
      const tried = getOrCompute(this.ofCopies, project, () => new Map());
      return getOrAdd(tried, path, () => runEntry(project, document, options));
    }
    const kept = this.current(project, path) && this.whole.get(path);
    this.makeRoomFor(document);
    const entry = kept || runEntry(project, document, options);
    this.record(project, path, (kept && this.results.get(path)?.footprint) || footprintOf(entry));
    this.whole.set(path, entry);
    return entry;
  }

  /** From another thread that has run the file as it is now. */
  adopt(project: Project, path: string, footprint: Footprint): void {
    if (this.current(project, path)) return;
    this.whole.delete(path);
    this.record(project, path, footprint);
  }

  /** Only its footprint will be asked for again. */
  release(path: string): void {
    this.whole.delete(path);
  }

  /** Undefined unless the file has been run as it is now. */
  current(project: Project, path: string): Footprint | undefined {
    const { index, host } = project;
    const result = this.results.get(path);
    if (!result) return undefined;
    const { dependencies, searched } = result.footprint;
    if (index.hasChangedSince(result.revision, [path, ...dependencies, ...searched])) return undefined;
    const options = host.optionsFor(path);
    const isSame = result.catalog === options.catalog && result.settings === settingsOf(project, options);
    return isSame && !(result.footprint.isProvisional && project.mayReadAll(path)) ? result.footprint : undefined;
  }

  /** From when it was last run, however much has changed since. */
  latest(path: string): Footprint | undefined {
    return this.results.get(path)?.footprint;
  }

  private record(project: Project, path: string, footprint: Footprint): void {
    const options = project.host.optionsFor(path);
    const { revision } = project.index;
    this.results.set(path, { revision, catalog: options.catalog, settings: settingsOf(project, options), footprint });
  }

  /** Before it is run, so that two large files are never held at once. */
  private makeRoomFor(document: Document): void {
    this.whole.delete(document.path);
    let room = KEPT.characters - document.text.length;
    for (const [place, [path, { source }]] of [...this.whole].reverse().entries()) {
      room -= source.text.length;
      if (room < 0 || place >= KEPT.entries) this.whole.delete(path);
    }
  }
}

function settingsOf({ host }: Project, { declared }: FileOptions): string {
  return JSON.stringify([declared, host.today()]);
}
