/** The documents and notebooks that the editor has open, and the way between its positions and our spans. */

import {
  type Connection,
  type Location,
  NotebookCellKind,
  type NotebookDocument,
  NotebookDocuments,
  type Position,
  type Range,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import type { Document } from "../analysis/project";
import type { Point } from "../features/cursor";
import { isUri, normalizePath } from "../host";
import { languageOfPath } from "../syntax/languages";
import { getOrCompute } from "../values/memo";
import { type Language, outermost, type SourceFile, type Span } from "../values/source";

const LANGUAGES: Readonly<Record<string, Language>> = {
  json: "json",
  jsonc: "json",
  jsonl: "jsonl",
  typescript: "typescript",
  typescriptreact: "tsx",
  javascript: "tsx",
  javascriptreact: "tsx",
  python: "python",
  shellscript: "shell",
  sh: "shell",
  bash: "shell",
  markdown: "markdown",
};

export interface DocumentEvents {
  changed(document: Document): void;
  saved(path: string): void;
  closed(document: Document): void;
}

/** One text that the editor holds: a document, or a cell. */
interface Editable {
  readonly live: TextDocument;
  readonly file: SourceFile;
  /** The path of its document. */
  readonly owner: string;
}

export function pathOf(uri: string): string {
  return uri.startsWith("file:") ? normalizePath(URI.parse(uri).fsPath) : uri;
}

export class Documents {
  private readonly editables = new Map<string, Editable>();
  private readonly documents = new Map<string, Document>();
  private readonly lineTables = new WeakMap<SourceFile, TextDocument>();
  private readonly notebooks = new NotebookDocuments(TextDocument);

  constructor(
    connection: Connection,
    private readonly events: DocumentEvents,
  ) {
    const texts = new TextDocuments(TextDocument);
    texts.onDidChangeContent(({ document }) => this.updateText(document));
    texts.onDidSave(({ document }) => events.saved(pathOf(document.uri)));
    texts.onDidClose(({ document }) => this.close(pathOf(document.uri)));
    texts.listen(connection);
    this.notebooks.onDidOpen((notebook) => this.updateNotebook(notebook));
    this.notebooks.onDidChange(({ notebookDocument }) => this.updateNotebook(notebookDocument));
    this.notebooks.onDidClose(({ uri }) => this.close(pathOf(uri)));
    this.notebooks.listen(connection);
  }

  all(): Document[] {
    return [...this.documents.values()];
  }

  get(path: string): Document | undefined {
    return this.documents.get(path);
  }

  editable(uri: string): Editable | undefined {
    return this.editables.get(pathOf(uri));
  }

  point(uri: string, position: Position): (Point & { readonly owner: string }) | undefined {
    const editable = this.editable(uri);
    return editable && { file: editable.file, offset: editable.live.offsetAt(position), owner: editable.owner };
  }

  /** As the editor spells it, for a text that it has open. */
  uriOf(path: string): string {
    return this.editables.get(path)?.live.uri ?? (isUri(path) ? path : URI.file(path).toString());
  }

  /** Null for a file on disk. */
  versionOf(path: string): number | null {
    return this.editables.get(path)?.live.version ?? null;
  }

  rangeOf(span: Span): Range {
    const { file, start, end } = outermost(span);
    const editable = this.editables.get(file.path);
    const table = editable?.file.text === file.text ? editable.live : this.lineTable(file);
    return { start: table.positionAt(start), end: table.positionAt(end) };
  }

  locationOf(span: Span): Location {
    return { uri: this.uriOf(outermost(span).file.path), range: this.rangeOf(span) };
  }

  private lineTable(file: SourceFile): TextDocument {
    return getOrCompute(this.lineTables, file, () => TextDocument.create(file.path, file.language, 0, file.text));
  }

  private updateText(live: TextDocument): void {
    const path = pathOf(live.uri);
    const byName = languageOfPath(path);
    const byId = Object.hasOwn(LANGUAGES, live.languageId) ? LANGUAGES[live.languageId] : undefined;
    // Editors call notebooks and JSON Lines JSON, and some call TSX TypeScript.
    const isFiner = byName === "notebook" || byName === "jsonl" || (byName === "tsx" && byId === "typescript");
    const language = isFiner ? byName : (byId ?? byName);
    if (!language) return;
    const file = { path, language, text: live.getText() };
    this.editables.set(path, { live, file, owner: path });
    this.documents.set(path, file);
    this.events.changed(file);
  }

  private updateNotebook(notebook: NotebookDocument): void {
    const path = pathOf(notebook.uri);
    const previous = this.documents.get(path);
    for (const cell of previous?.cells ?? []) this.editables.delete(cell.path);
    const cells = notebook.cells.flatMap((cell) => {
      const live = cell.kind === NotebookCellKind.Code ? this.notebooks.getCellTextDocument(cell) : undefined;
      if (live?.languageId !== "python") return [];
      const file: SourceFile = { path: live.uri, language: "python", text: live.getText() };
      this.editables.set(file.path, { live, file, owner: path });
      return [file];
    });
    const document: Document = { path, language: "notebook", text: "", cells };
    this.documents.set(path, document);
    this.events.changed(document);
  }

  private close(path: string): void {
    const document = this.documents.get(path);
    if (!document) return;
    this.documents.delete(path);
    this.events.closed(document);
    for (const file of document.cells ?? [document]) this.editables.delete(file.path);
  }
}
