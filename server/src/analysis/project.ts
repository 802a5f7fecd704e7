import type { FileOptions } from "../config/options";
import { languageOfPath } from "../syntax/languages";
import { type GrammarLoader, Parsers } from "../syntax/parsers";
import { applyEdits } from "../syntax/write/changes";
import type { SourceFile, TextEdit } from "../values/source";
import { type Analysis, analyze } from "./analyze";
import { Entries } from "./entries";
import { ProjectIndex } from "./index/project-index";
import { isManifest } from "./modules/manifests";

/** All that analysis needs from the world. */
export interface Host {
  /** `YYYY-MM-DD`. */
  today(): string;
  /** The text of a file without its BOM. Undefined where there is none, or it cannot be used. */
  read(path: string): string | undefined;
  /** The names of a folder's entries. Empty where there is no such folder. */
  list(folder: string): ReadonlySet<string>;
  /** The files that are checked in the project of this one. It is the same set until a file comes or goes. */
  projectFiles(path: string): ReadonlySet<string>;
  /** It has so few files that reading them all is not felt. The answer is quick, however many there are. */
  isSmallProject(path: string): boolean;
  optionsFor(path: string): FileOptions;
  readonly loadGrammar: GrammarLoader;
}

/** A file, or a notebook whose cells an editor holds as files of their own. */
export interface Document extends SourceFile {
  readonly cells?: readonly SourceFile[];
}

export interface FileChange {
  readonly path: string;
  readonly before: string;
  readonly after: string;
}

/**
 * How far an analysis looks for other files' requests that use a file. `project`: at all of them. `nearby`: as far as it can
 * without delay, for an editor. `file`: at none, and all that the file's own requests meet is shown on them.
 */
export type Reach = "project" | "nearby" | "file";

/** What a project shares with its copies. The index and the entries know nothing of the copies' edits. */
interface Shared {
  readonly host: Host;
  readonly parsers: Parsers;
  readonly documents: Map<string, Document>;
  readonly index: ProjectIndex;
  readonly entries: Entries;
}

/** The files being checked. Open documents stand in for the files on disk, also when they are imported. */
export class Project {
  readonly host: Host;
  readonly parsers: Parsers;
  readonly index: ProjectIndex;
  readonly entries: Entries;
  private readonly documents: Map<string, Document>;

  private constructor(
    private readonly shared: Shared,
    readonly reach: Reach,
    private readonly changed: ReadonlyMap<string, FileChange>,
    /** Its copies with edits are not run against replies, which takes most of the time. */
    readonly leavesOutReplies = false,
  ) {
    ({
      host: this.host,
      parsers: this.parsers,
      index: this.index,
      entries: this.entries,
      documents: this.documents,
    } = shared);
  }

  static async create(host: Host): Promise<Project> {
    const parsers = await Parsers.create(host.loadGrammar);
    const documents = new Map<string, Document>();
    const index = new ProjectIndex({
      host,
      isOpen: (path) => documents.has(path),
      document: (path) => project.document(path),
    });
    const project: Project = new Project(
      { host, parsers, documents, index, entries: new Entries() },
      "project",
      new Map(),
    );
    return project;
  }

  get isEdited(): boolean {
    return this.changed.size > 0;
  }

  get unedited(): Project {
    return new Project(this.shared, this.reach, new Map());
  }

  withReach(reach: Reach): Project {
    return new Project(this.shared, reach, this.changed, this.leavesOutReplies);
  }

  get withoutReplies(): Project {
    return new Project(this.shared, this.reach, this.changed, true);
  }

  /** Whether an answer on this file may wait for its whole project to be read. */
  mayReadAll(path: string): boolean {
    return this.reach !== "nearby" || this.index.wasBuilt || this.host.isSmallProject(path);
  }

  /** Whether the findings of a file may have changed with another, even one that has only now begun to import it. */
  mayAffect(changed: string, path: string): boolean {
    return isManifest(changed) || (this.index.wasBuilt && this.index.dependentsOf(path).has(changed));
  }

  open(document: Document): void {
    this.documents.set(document.path, document);
    this.index.edited(document.path);
  }

  /** This very version is the open one, and not a copy that tries out an edit. */
  isOpen(document: Document): boolean {
    return this.documents.get(document.path) === document;
  }

  close(path: string): void {
    this.documents.delete(path);
    this.parsers.forget(path);
    this.index.edited(path);
  }

  /** A file or folder was created, changed or deleted, and the host knows. Without one, anything may have been. */
  changedOnDisk(path?: string): void {
    this.index.changedOnDisk(path);
  }

  document(path: string): Document | undefined {
    const document = this.documents.get(path) ?? this.fromHost(path);
    if (!document || this.changed.size === 0) return document;
    const current = (file: SourceFile): SourceFile => ({
      ...file,
      text: this.changed.get(file.path)?.after ?? file.text,
    });
    return { ...current(document), cells: document.cells?.map(current) };
  }

  /** Undefined for a file that does not exist or is in no language of ours. */
  analyze(path: string): Analysis | undefined {
    const document = this.document(path);
    return document && analyze(this, document);
  }

  /** The project as it would be after these edits, which must not overlap. This one stays as it is. */
  edited(edits: readonly TextEdit[]): Project {
    const changed = new Map(this.changed);
    const files = new Map(edits.map(({ file }) => [file.path, file]));
    for (const { path, text } of files.values()) {
      const after = applyEdits(
        text,
        edits.filter((edit) => edit.file.path === path),
      );
      changed.set(path, { path, before: changed.get(path)?.before ?? text, after });
    }
    return new Project(this.shared, this.reach, changed, this.leavesOutReplies);
  }

  /** What all the edits so far come to. */
  changes(): FileChange[] {
    return [...this.changed.values()].filter((change) => change.before !== change.after);
  }

  private fromHost(path: string): Document | undefined {
    const language = languageOfPath(path);
    const text = language && this.host.read(path);
    return language && text !== undefined ? { path, language, text } : undefined;
  }
}
