/** JSON has no comments, so a finding in it is silenced in toolvet.json. */
import { posix } from "node:path";
import { type CodeAction, CodeActionKind, CreateFile } from "vscode-languageserver/node";
import { CONFIG_FILE_NAME } from "../config/config";
import { withRuleOff } from "../config/silence";
import { isUri } from "../host";
import { editsOfChange, toWorkspaceEdit } from "./edits";
import { SAVE_COMMAND } from "./protocol";
import type { Session } from "./session";

export function silenceInConfig(session: Session, path: string, rule: string): CodeAction | undefined {
  const { host, folders, project, documents, capabilities, options } = session;
  if (isUri(path)) return undefined;
  const existing = host.configFor(path).path;
  const folder = existing ? posix.dirname(existing) : (folders.around(path) ?? posix.dirname(path));
  const config = posix.join(folder, CONFIG_FILE_NAME);
  const before = existing ? project.document(config)?.text : "";
  const after = before === undefined ? undefined : withRuleOff(before, posix.relative(folder, path), rule);
  if (before === undefined || after === undefined) return undefined;
  const uri = documents.uriOf(config);
  const edit = toWorkspaceEdit(session, editsOfChange({ path: config, before, after }));
  if (!existing) {
    const canCreate = capabilities.workspace?.workspaceEdit?.resourceOperations?.includes("create");
    if (!canCreate || !edit.documentChanges) return undefined;
    edit.documentChanges.unshift(CreateFile.create(uri));
  }
  return {
    title: `Ignore ${rule} in this file (edits ${CONFIG_FILE_NAME})`,
    kind: CodeActionKind.QuickFix,
    edit,
    command: options.vscode ? { title: "Save", command: SAVE_COMMAND, arguments: [uri] } : undefined,
  };
}
