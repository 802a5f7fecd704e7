import {
  type CompletionItem,
  CompletionItemKind,
  CompletionItemTag,
  type CompletionParams,
  InsertTextFormat,
  InsertTextMode,
} from "vscode-languageserver/node";
import { type Completion, completionsAt, PLACEHOLDER } from "../features/completion";
import { paragraphs, prose } from "../features/knowledge/markdown";
import { getOrCompute, Memo } from "../values/memo";
import { withoutTicks } from "../wording/words";
import { toProtocolEdit } from "./edits";
import { toMarkup } from "./markup";
import type { Session } from "./session";

const KINDS = {
  value: CompletionItemKind.EnumMember,
  field: CompletionItemKind.Property,
  snippet: CompletionItemKind.Snippet,
};

/** VS Code's own, which servers for JSON and CSS have made a convention. */
const SUGGEST = { title: "Suggest", command: "editor.action.triggerSuggest" };

/** Editors do not suggest inside a string by themselves, so the characters that open or continue one of ours do. */
export const TRIGGER_CHARACTERS = ['"', "'", "_", "-", "."];

type Wording = Pick<CompletionItem, "labelDetails" | "detail" | "documentation">;

/** Nearly every list has the texts of the one before. */
const wordings = new WeakMap<Session, Memo<Wording>>();

export function complete(session: Session, { textDocument, position }: CompletionParams): CompletionItem[] {
  const point = session.documents.point(textDocument.uri, position);
  const analysis = point && session.analyses.of(point.owner);
  return point && analysis
    ? completionsAt(session.project, analysis, point).map((item, index) => toItem(session, item, index))
    : [];
}

function wordingOf({ capabilities }: Session, { detail, mark, documentation }: Completion): Wording {
  const abilities = capabilities.textDocument?.completion?.completionItem;
  const summary = withoutTicks([mark && `(${mark})`, detail].filter(Boolean).join(" ")) || undefined;
  const fitsInRow = abilities?.labelDetailsSupport === true;
  // A row cuts its text short, so the panel beside it has that text again.
  const inFull = fitsInRow ? [mark && `**${prose(mark)}**`, detail && prose(detail)] : [];
  const markdown = paragraphs([...inFull, documentation]);
  return {
    // To make room for a `description` or a `detail`, VS Code would cut the date off the label.
    labelDetails: fitsInRow && summary ? { detail: `  ${summary}` } : undefined,
    detail: fitsInRow ? undefined : summary,
    documentation: markdown ? toMarkup(markdown, abilities?.documentationFormat) : undefined,
  };
}

function toItem(session: Session, completion: Completion, index: number): CompletionItem {
  const { label, detail, mark, documentation, edit, furtherEdits = [] } = completion;
  const abilities = session.capabilities.textDocument?.completion?.completionItem;
  const isSnippet = abilities?.snippetSupport === true && edit.text.search(PLACEHOLDER) >= 0;
  const text = isSnippet ? toSnippet(edit.text) : edit.text.replace(PLACEHOLDER, "$1");
  const wording = getOrCompute(wordings, session, () => new Memo()).get(`${mark}\0${detail}\0${documentation}`, () =>
    wordingOf(session, completion),
  );
  return {
    label,
    kind: KINDS[completion.kind],
    labelDetails: wording.labelDetails,
    detail: wording.detail,
    documentation: wording.documentation,
    tags: completion.isUnsuitable ? [CompletionItemTag.Deprecated] : undefined,
    // The space sorts before other providers' items, such as the words that JSON's finds elsewhere in the file.
    sortText: ` ${String(index).padStart(3, "0")}`,
    filterText: completion.filterText,
    insertTextFormat: isSnippet ? InsertTextFormat.Snippet : InsertTextFormat.PlainText,
    insertTextMode: InsertTextMode.asIs,
    textEdit: toProtocolEdit(session, { ...edit, text }),
    command: completion.opensList && isSnippet ? SUGGEST : undefined,
    additionalTextEdits:
      furtherEdits.length > 0 ? furtherEdits.map((other) => toProtocolEdit(session, other)) : undefined,
  };
}

function toSnippet(text: string): string {
  let stop = 0;
  return text.replace(/[$}\\]/g, "\\$&").replace(PLACEHOLDER, (_, content: string) => `\${${++stop}:${content}}`);
}
