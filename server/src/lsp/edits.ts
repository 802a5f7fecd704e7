/** Our edits as the protocol's. */
import { diffLines } from "diff";
import type { TextEdit as ProtocolEdit, WorkspaceEdit } from "vscode-languageserver/node";
import type { FileChange } from "../analysis/project";
import { differenceBetween } from "../syntax/difference";
import { groupBy } from "../values/group";
import type { SourceFile, TextEdit } from "../values/source";
import type { Session } from "./session";

export interface FileEdits {
  readonly uri: string;
  readonly version: number | null;
  readonly edits: ProtocolEdit[];
}

export function toProtocolEdit({ documents }: Session, edit: TextEdit): ProtocolEdit {
  return { range: documents.rangeOf(edit), newText: edit.text };
}

export function editsByFile(session: Session, edits: readonly TextEdit[]): FileEdits[] {
  return [...groupBy(edits, ({ file }) => file.path)].map(([path, own]) => ({
    uri: session.documents.uriOf(path),
    version: session.documents.versionOf(path),
    edits: own.map((edit) => toProtocolEdit(session, edit)),
  }));
}

/** With versions where the client takes them, so that it refuses edits made for an older text. */
export function toWorkspaceEdit(session: Session, edits: readonly TextEdit[]): WorkspaceEdit {
  const files = editsByFile(session, edits);
  if (!session.capabilities.workspace?.workspaceEdit?.documentChanges)
    return { changes: Object.fromEntries(files.map((file) => [file.uri, file.edits])) };
  return { documentChanges: files.map(({ uri, version, edits }) => ({ textDocument: { uri, version }, edits })) };
}

/** One edit for each run of changed lines, which keeps the cursor in place and a preview readable. */
export function editsOfChange({ path, before, after }: FileChange): TextEdit[] {
  const file: SourceFile = { path, language: "json", text: before };
  const runs: TextEdit[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffLines(before, after)) {
    const end = added ? offset : offset + value.length;
    const open = (added || removed) && runs.at(-1)?.end === offset ? runs.pop() : undefined;
    if (added || removed)
      runs.push({ file, start: open?.start ?? offset, end, text: (open?.text ?? "") + (added ? value : "") });
    offset = end;
  }
  return runs.map(withinWords);
}

/** Leaves out what an edit would write again unchanged, though never half a word or half a line break. */
function withinWords(edit: TextEdit): TextEdit {
  const old = edit.file.text.slice(edit.start, edit.end);
  const difference = differenceBetween(old, edit.text);
  const head = old.slice(0, difference.start).search(/[^\s"'`,()[\]{}]*\r?$/);
  const tail = old.length - difference.oldEnd - old.slice(difference.oldEnd).search(/[ "'`,()[\]{}]|\r\n|(?<!^)\n|$/);
  return {
    ...edit,
    start: edit.start + head,
    end: edit.end - tail,
    text: edit.text.slice(head, edit.text.length - tail),
  };
}
