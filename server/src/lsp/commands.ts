/** The commands that the server carries out for a client that lacks something. */
import {
  type Connection,
  type ExecuteCommandParams,
  MessageType,
  type WorkspaceEdit,
} from "vscode-languageserver/node";
import { withoutTicks } from "../wording/words";

/** Stands in for `SHOW_CAVEAT_COMMAND`. */
export const TELL_COMMAND = "toolvet.tellCaveat";

/** Stands in for a code action. Its arguments are the edit, and any caveat. */
export const APPLY_COMMAND = "toolvet.applyEdit";

export const COMMANDS = [TELL_COMMAND, APPLY_COMMAND];

export async function executeCommand(connection: Connection, params: ExecuteCommandParams): Promise<null> {
  const given = params.arguments ?? [];
  const [edit, caveat] = params.command === APPLY_COMMAND ? given : [undefined, ...given];
  if (edit && !(await connection.workspace.applyEdit({ edit: edit as WorkspaceEdit })).applied) return null;
  if (typeof caveat === "string") tell(connection, caveat, MessageType.Info);
  return null;
}

export function tell(connection: Connection, text: string, type: MessageType): void {
  // Some editors follow Markdown links in a message, and it may quote the user's names.
  const message = `Toolvet: ${withoutTicks(text).replaceAll("](", "] (")}`;
  void connection.sendNotification("window/showMessage", { type, message });
}
