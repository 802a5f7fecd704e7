/** Turns the protocol's notifications on documents and notebooks into changes. */
import {
  type Connection,
  NotebookCellKind,
  type NotebookDocument,
  NotebookDocuments,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { pathOf } from "./documents";
import type { Change } from "./session";

export function listenToDocuments(
  connection: Connection,
  changed: (change: Change) => void,
  saved: (path: string) => void,
): void {
  const texts = new TextDocuments(TextDocument);
  texts.onDidChangeContent(({ document }) => changed({ kind: "text", path: pathOf(document.uri), texts: [document] }));
  texts.onDidSave(({ document }) => saved(pathOf(document.uri)));
  texts.onDidClose(({ document }) => changed({ kind: "closed", path: pathOf(document.uri) }));
  texts.listen(connection);

  const notebooks = new NotebookDocuments(TextDocument);
  const update = ({ uri, cells }: NotebookDocument): void => {
    const code = cells.filter(({ kind }) => kind === NotebookCellKind.Code);
    changed({
      kind: "cells",
      path: pathOf(uri),
      texts: code.flatMap((cell) => notebooks.getCellTextDocument(cell) ?? []),
    });
  };
  notebooks.onDidOpen(update);
  notebooks.onDidChange(({ notebookDocument }) => update(notebookDocument));
  notebooks.onDidClose(({ uri }) => changed({ kind: "closed", path: pathOf(uri) }));
  notebooks.listen(connection);
}
