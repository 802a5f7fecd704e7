import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type Command,
} from "vscode-languageserver/node";
import { fixAll, type WrittenFix } from "../analysis/fixes";
import { quickFixesIn, refactorings, withheldRefactorings } from "../features/actions";
import { findingsIn } from "../features/cursor";
import { isSafe } from "../fixes/fix";
import { withoutTicks } from "../wording/words";
import { APPLY_COMMAND, TELL_COMMAND } from "./commands";
import { toDiagnostic } from "./diagnostics";
import { editsOfChange, toWorkspaceEdit } from "./edits";
import { SHOW_CAVEAT_COMMAND } from "./protocol";
import type { Session } from "./session";
import { silenceInConfig } from "./silence";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.toolvet`;

export const ACTION_KINDS = [CodeActionKind.QuickFix, CodeActionKind.RefactorRewrite, FIX_ALL];

/** An editor asks at each move of the cursor. In a longer file refactorings are worked out only on request. */
const MAX_LENGTH_UNASKED = 500_000;

/** What a menu's row has room for. */
const MAX_TITLE_LENGTH = 72;

export function codeActions(session: Session, params: CodeActionParams): (CodeAction | Command)[] {
  const { textDocument, workspace } = session.capabilities;
  const actions = actionsAt(session, params);
  // A command could do nothing for a client that applies no edit on request, so that one gets the edit as it is.
  if (textDocument?.codeAction?.codeActionLiteralSupport || !workspace?.applyEdit) return actions;
  return actions.flatMap(({ title, edit, command }) =>
    edit ? { title, command: APPLY_COMMAND, arguments: [edit, ...(command?.arguments ?? [])] } : [],
  );
}

function actionsAt(session: Session, { textDocument, range, context }: CodeActionParams): CodeAction[] {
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
    const unsilenced = allowsComments ? [] : findingsIn(analysis, span);
    for (const finding of new Map(unsilenced.map((one) => [one.rule, one])).values()) {
      const action = silenceInConfig(session, owner, finding.rule);
      if (action) actions.push({ ...action, diagnostics: [toDiagnostic(session, finding)] });
    }
  }
  if (
    wants(CodeActionKind.RefactorRewrite) &&
    (context.triggerKind !== CodeActionTriggerKind.Automatic || file.text.length <= MAX_LENGTH_UNASKED)
  ) {
    const offered = new Set(actions.map(({ edit }) => JSON.stringify(edit)));
    const point = { file, offset: span.start };
    const sound = refactorings(project, analysis, point);
    const all = sound.map((fix) => toAction(session, fix, CodeActionKind.RefactorRewrite));
    actions.push(...all.filter(({ edit }) => !offered.has(JSON.stringify(edit))));
    // An editor shows a disabled action only to someone who asks for the menu.
    const showsDisabled =
      session.capabilities.textDocument?.codeAction?.disabledSupport &&
      context.triggerKind !== CodeActionTriggerKind.Automatic;
    for (const { title, reason } of showsDisabled ? withheldRefactorings(project, analysis, point, sound) : [])
      actions.push({
        title: withoutTicks(title),
        kind: CodeActionKind.RefactorRewrite,
        disabled: { reason: withoutTicks(reason) },
      });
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

/** What else must change is told once the edit is made. */
function toAction(session: Session, { title, caveat, remark, edits }: WrittenFix, kind: string): CodeAction {
  const told = withoutTicks([caveat, remark].filter(Boolean).join(" "));
  const command = session.options.caveats ? SHOW_CAVEAT_COMMAND : TELL_COMMAND;
  const [plain, aside] = [withoutTicks(title), caveat ? "needs review" : told.replace(/\.$/, "")];
  return {
    title: aside && (caveat || plain.length + aside.length <= MAX_TITLE_LENGTH) ? `${plain} (${aside})` : plain,
    kind,
    edit: toWorkspaceEdit(session, edits),
    command: caveat ? { title: "See what else must change", command, arguments: [told] } : undefined,
  };
}
