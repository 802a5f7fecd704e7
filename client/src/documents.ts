import type { TextDocument, TextDocumentContentChangeEvent } from "vscode";
import { CLAUDE_FILE_NAME, CLAUDE_PREFILTER } from "../../server/src/catalog/prefilter";

const LANGUAGES = [
  "json",
  "jsonc",
  "jsonl",
  "typescript",
  "typescriptreact",
  "javascript",
  "javascriptreact",
  "python",
  "shellscript",
  "markdown",
];
const SCHEMES = ["file", "untitled", "vscode-notebook-cell"];

export const DOCUMENT_SELECTOR = SCHEMES.flatMap((scheme) => LANGUAGES.map((language) => ({ scheme, language })));

/** Markdown gets only a hover on tool types, so a mere mention of Claude is no reason to start. */
const DATED_TOOL_TYPE = /[a-z5]_20\d{6}\b/;

/** Characters read on each side of an edit: more than the longest sign, which the edit may have completed. */
const EDIT_MARGIN = 200;

/** Whether a document that has just opened is a reason to start the server. */
export function concernsClaude(document: TextDocument): boolean {
  if (!isServed(document)) return false;
  const { path } = document.uri;
  return path.endsWith("/toolvet.json") || CLAUDE_FILE_NAME.test(path) || signsFor(document).test(document.getText());
}

/** Whether an edit is such a reason. It runs on every keystroke, so it reads only the text around the edit. */
export function editConcernsClaude(
  document: TextDocument,
  changes: readonly TextDocumentContentChangeEvent[],
): boolean {
  if (!isServed(document)) return false;
  // Offsets refer to the text before the edit, so each change moves those after it.
  let shift = 0;
  for (const change of changes.toSorted((a, b) => a.rangeOffset - b.rangeOffset)) {
    const offset = change.rangeOffset + shift;
    const around = change.range.with(
      document.positionAt(offset - EDIT_MARGIN),
      document.positionAt(offset + change.text.length + EDIT_MARGIN),
    );
    if (signsFor(document).test(document.getText(around))) return true;
    shift += change.text.length - change.rangeLength;
  }
  return false;
}

function isServed(document: TextDocument): boolean {
  return SCHEMES.includes(document.uri.scheme) && LANGUAGES.includes(document.languageId);
}

function signsFor(document: TextDocument): RegExp {
  return document.languageId === "markdown" ? DATED_TOOL_TYPE : CLAUDE_PREFILTER;
}
