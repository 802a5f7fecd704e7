import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
} from "vscode-languageserver/node";
import { fixAll, type WrittenFix } from "../analysis/fixes";
import { quickFixesIn, refactorings } from "../features/actions";
import { isSafe } from "../fixes/fix";
import { toDiagnostic } from "./diagnostics";
import { editsOfChange, toWorkspaceEdit } from "./edits";
import { SHOW_CAVEAT_COMMAND } from "./protocol";
import type { Session } from "./session";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.toolvet`;

export const ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL];

/** Stands in for `SHOW_CAVEAT_COMMAND` where the client has none. */
export const TELL_COMMAND = "toolvet.tellCaveat";

/** An editor asks at each move of the cursor. In a longer file refactorings are worked out only on request. */
const MAX_LENGTH_UNASKED = 500_000;

/** What a menu's row has room for. */
const MAX_TITLE_LENGTH = 120;

export function codeActions(session: Session, { textDocument, range, context }: CodeActionParams): CodeAction[] {
  const { documents, analyses, project, host } = session;
  const editable = documents.editable(textDocument.uri);
  const analysis = editable && analyses.of(editable.owner);
  if (!editable || !analysis || analysis.requests.length + analysis.findings.length === 0) return [];
  const { file, live, owner } = editable;
  const span = { file, start: live.offsetAt(range.start), end: live.offsetAt(range.end) };
  const isChecked = !host.configFor(owner).isIgnored;
  const wants = (kind: string): boolean =>
    context.only?.some((only) => kind === only || kind.startsWith(`${only}.`)) ?? kind !== FIX_ALL;
  const actions: CodeAction[] = [];

  if (isChecked && wants(CodeActionKind.QuickFix)) {
    const allowsComments = live.languageId === "jsonc" || !/^(?:json|notebook)/.test(file.language);
    const fixes = quickFixesIn(project, analysis, span, allowsComments);
    for (const fix of fixes) {
      const isPreferred = isSafe(fix) && fixes.find(({ finding }) => finding === fix.finding) === fix;
      actions.push({
        ...toAction(session, fix, CodeActionKind.QuickFix),
        isPreferred,
        diagnostics: [toDiagnostic(session, fix.finding)],
      });
    }
  }
  if (
    wants(CodeActionKind.RefactorRewrite) &&
    (context.triggerKind !== CodeActionTriggerKind.Automatic || file.text.length <= MAX_LENGTH_UNASKED)
  ) {
    const offered = new Set(actions.map(({ edit }) => JSON.stringify(edit)));
    const all = refactorings(project, analysis, { file, offset: span.start }).map((fix) =>
      toAction(session, fix, CodeActionKind.RefactorRewrite),
    );
    actions.push(...all.filter(({ edit }) => !offered.has(JSON.stringify(edit))));
  }
  if (isChecked && wants(FIX_ALL)) {
    const edits = fixAll(project, owner, { unsafe: false }).changes().flatMap(editsOfChange);
    if (edits.length > 0)
      actions.push({
        title: "Apply all of Toolvet's safe fixes",
        kind: FIX_ALL,
        edit: toWorkspaceEdit(session, edits),
      });
  }
  return actions;
}

function toAction(session: Session, { title, caveat, remark, edits }: WrittenFix, kind: string): CodeAction {
  const told = [caveat, remark].filter(Boolean).join(" ");
  const { caveats } = session.options;
  const whole = [title, told].filter(Boolean).join(". ");
  const brief = [`${title}, then see what else changes`, remark].filter(Boolean).join(". ");
  const command = caveats ? SHOW_CAVEAT_COMMAND : TELL_COMMAND;
  return {
    title: caveats && caveat && whole.length > Math.max(MAX_TITLE_LENGTH, brief.length) ? brief : whole,
    kind,
    edit: toWorkspaceEdit(session, edits),
    command: caveat ? { title: told, command, arguments: [told] } : undefined,
  };
}

export function tellCaveat({ connection }: Session, [caveat]: readonly unknown[] = []): void {
  // Some editors follow Markdown links in a message, and a caveat may quote the user's names.
  if (typeof caveat === "string")
    void connection.sendNotification("window/showMessage", {
      type: 3,
      message: `Toolvet: ${caveat.replaceAll("](", "] (")}`,
    });
}
