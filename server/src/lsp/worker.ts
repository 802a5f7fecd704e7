/** The thread that answers for large and slow files. */
import type { MessagePort } from "node:worker_threads";
import { TextDocument } from "vscode-languageserver-textdocument";
import { answer, type ParamsOf, type Question } from "./questions";
import { applyChange, type Change, type Client, openSession } from "./session";

export type PlainText = Pick<TextDocument, "uri" | "languageId" | "version"> & { readonly text: string };

export interface Task {
  /** All since the task before. */
  readonly changes: readonly Change<PlainText>[];
  readonly name: Question;
  readonly params: ParamsOf<Question>;
}

export async function serveTasks(port: MessagePort, client: Client): Promise<void> {
  const session = await openSession(client);
  port.on("message", ({ changes, name, params }: Task) => {
    for (const change of changes)
      applyChange(session, "texts" in change ? { ...change, texts: change.texts.map(toDocument) } : change);
    port.postMessage(answer(session, name, params));
  });
}

function toDocument({ uri, languageId, version, text }: PlainText): TextDocument {
  return TextDocument.create(uri, languageId, version, text);
}
