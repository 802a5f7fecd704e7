/** The documents and notebooks that the editor has open, and the way between its positions and our spans. */

import type { Location, Position, Range } from "vscode-languageserver/node";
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

  /** Undefined for a text in no language of ours. */
  putText(path: string, live: TextDocument | undefined): Document | undefined {
    const language = live && languageOf(path, live.languageId);
    if (!live || !language) return undefined;
    const file = { path, language, text: live.getText() };
    this.editables.set(path, { live, file, owner: path });
    this.documents.set(path, file);
    return file;
  }

  putCells(path: string, texts: readonly TextDocument[]): Document {
    this.close(path);
    const cells = texts
      .filter(({ languageId }) => languageId === "python")
      .map((live) => {
        const file: SourceFile = { path: live.uri, language: "python", text: live.getText() };
        this.editables.set(file.path, { live, file, owner: path });
        return file;
      });
    const document: Document = { path, language: "notebook", text: "", cells };
    this.documents.set(path, document);
    return document;
  }

  close(path: string): void {
    for (const cell of this.documents.get(path)?.cells ?? []) this.editables.delete(cell.path);
    this.editables.delete(path);
    this.documents.delete(path);
  }
}

function languageOf(path: string, languageId: string): Language | undefined {
  const byName = languageOfPath(path);
  const byId = Object.hasOwn(LANGUAGES, languageId) ? LANGUAGES[languageId] : undefined;
  // Editors call notebooks and JSON Lines JSON, and some call TSX TypeScript.
  const isFiner = byName === "notebook" || byName === "jsonl" || (byName === "tsx" && byId === "typescript");
  return isFiner ? byName : (byId ?? byName);
}
