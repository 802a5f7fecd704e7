import { Disposable, DocumentLink, EventEmitter, languages, Range, Uri, ViewColumn, window, workspace } from "vscode";
import type { MigrationNote } from "../../server/src/lsp/protocol";
import { groupBy } from "../../server/src/values/group";

const NOTES_URI = Uri.parse("toolvet:Migration notes.txt");
/** The page opens beside the code, and plain text does not wrap by itself. */
const LINE = /\S.{0,58}(?=\s|$)|\S+/g;

/** A read-only plain-text page of what the last migration left to do, each note under a link to its place. */
export class MigrationNotes {
  private lines: string[] = [];
  private links: DocumentLink[] = [];
  private readonly changed = new EventEmitter<Uri>();
  private readonly providers = Disposable.from(
    workspace.registerTextDocumentContentProvider(NOTES_URI.scheme, {
      onDidChange: this.changed.event,
      provideTextDocumentContent: () => this.lines.join("\n"),
    }),
    languages.registerDocumentLinkProvider({ scheme: NOTES_URI.scheme }, { provideDocumentLinks: () => this.links }),
  );

  async show(model: string, notes: readonly MigrationNote[]): Promise<void> {
    this.lines = [`Migration to ${model}`, ""];
    this.links = [];
    for (const [heading, listed] of groupBy(notes, (note) => note.heading)) {
      this.lines.push(heading.toUpperCase(), "");
      for (const [message, same] of groupBy(listed, (note) => note.message)) {
        for (const note of same) this.addPlace(note);
        this.lines.push(...(message.match(LINE) ?? []).map((text) => `  ${text}`), "");
      }
    }
    this.changed.fire(NOTES_URI);
    await window.showTextDocument(NOTES_URI, { viewColumn: ViewColumn.Beside, preserveFocus: true, preview: false });
  }

  dispose(): void {
    this.providers.dispose();
  }

  private addPlace({ uri, range }: MigrationNote): void {
    const file = Uri.parse(uri);
    const line = range.start.line + 1;
    const place = `${workspace.asRelativePath(file.fsPath)}:${line}`;
    // A notebook cell's address already uses the fragment.
    const target = file.fragment ? file : file.with({ fragment: `L${line}` });
    this.links.push(new DocumentLink(new Range(this.lines.length, 0, this.lines.length, place.length), target));
    this.lines.push(place);
  }
}
