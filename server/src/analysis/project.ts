import type { FileOptions } from "../config/options";
import { languageOfPath } from "../syntax/languages";
import { type GrammarLoader, Parsers } from "../syntax/parsers";
import { applyEdits } from "../syntax/write/changes";
import type { SourceFile, TextEdit } from "../values/source";
import { type Analysis, analyze } from "./analyze";
import { ProjectIndex } from "./index/project-index";

/** All that analysis needs from the world. */
export interface Host {
  /** `YYYY-MM-DD`. */
  today(): string;
  /** The text of a file without its BOM. Undefined where there is none, or it cannot be used. */
  read(path: string): string | undefined;
  /** The names of a folder's entries. Empty where there is no such folder. */
  list(folder: string): ReadonlySet<string>;
  /** The files that are checked in the project of this one. It is the same list until a file comes or goes. */
  projectFiles(path: string): readonly string[];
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

/** The files being checked. Open documents stand in for the files on disk, also when they are imported. */
export class Project {
  /** A copy with edits shares it, and so knows the imports as they were before. */
  readonly index: ProjectIndex;

  private constructor(
    readonly host: Host,
    readonly parsers: Parsers,
    private readonly documents: Map<string, Document>,
    private readonly changed: ReadonlyMap<string, FileChange>,
    index?: ProjectIndex,
  ) {
    this.index =
      index ??
      new ProjectIndex({ host, isOpen: (path) => documents.has(path), document: (path) => this.document(path) });
  }

  static async create(host: Host): Promise<Project> {
    return new Project(host, await Parsers.create(host.loadGrammar), new Map(), new Map());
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
    return new Project(this.host, this.parsers, this.documents, changed, this.index);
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
