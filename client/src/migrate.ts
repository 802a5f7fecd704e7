import { type TextDocument, Uri, WorkspaceEdit, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import {
  MIGRATE,
  MIGRATION_NOTES,
  type MigrateParams,
  type MigrationNote,
  type MigrationNotesParams,
  type MigrationPlan,
  MODELS,
  type ModelChoice,
} from "../../server/src/lsp/protocol";
import type { MigrationNotes } from "./migration-notes";
import { requestWithProgress } from "./progress";
import { isStale } from "./stale-edits";
import { count } from "./words";

export type MigrateOutcome = "applied" | "unchanged" | "cancelled" | "stale";

/** Without a `target` id the user picks one, and the models to move. */
export async function migrate(
  client: LanguageClient,
  notes: MigrationNotes,
  target: string | undefined,
): Promise<MigrateOutcome> {
  const model = target ?? (await pickModel(client));
  if (model === undefined) return "cancelled";
  const whole = await requestPlan(client, { model });
  const plan = whole && target === undefined ? await narrowPlan(client, model, whole) : whole;
  if (!plan) return "cancelled";

  const edit = asWorkspaceEdit(client, plan);
  if (edit.size > 0) await requirePreview(edit);
  const stale = plan.files.filter(({ uri, version }) => isStale(version, openDocument(uri)));
  if (stale.length > 0) {
    const changed = count(stale.length, "file");
    void window.showWarningMessage(`Toolvet edited nothing: ${changed} changed meanwhile. Run the migration again.`);
    return "stale";
  }

  const [first] = plan.files;
  if (first) {
    if (!(await workspace.applyEdit(edit, { isRefactoring: true }))) return "cancelled";
    // Undo acts on the focused editor, which must therefore show one of the edited files.
    const active = window.activeTextEditor?.document;
    if (!active || !edit.has(active.uri)) await window.showTextDocument(Uri.parse(first.uri));
  } else {
    void window.showInformationMessage("Toolvet found nothing to edit for that model.");
  }
  const left = (await notesAsApplied(client, plan)) ?? [];
  if (left.length > 0) await notes.show(model, left);
  return first ? "applied" : "unchanged";
}

function requestPlan(client: LanguageClient, params: MigrateParams): Promise<MigrationPlan | undefined> {
  return requestWithProgress<MigrationPlan>(client, {
    title: "Toolvet: planning the migration",
    method: MIGRATE,
    params,
  });
}

/** Asks which models to move, where there is a choice. */
async function narrowPlan(
  client: LanguageClient,
  model: string,
  whole: MigrationPlan,
): Promise<MigrationPlan | undefined> {
  if (whole.models.length < 2) return whole;
  const picked = await window.showQuickPick(
    whole.models.map(({ id, label, ids }) => ({ id, label, description: count(ids, "id"), picked: true })),
    { title: `Models to move to ${model}`, canPickMany: true },
  );
  if (!picked?.length) return undefined;
  return picked.length === whole.models.length
    ? whole
    : requestPlan(client, { model, from: picked.map(({ id }) => id) });
}

/** The user may have unticked rows of the preview. */
async function notesAsApplied(client: LanguageClient, plan: MigrationPlan): Promise<MigrationNote[] | undefined> {
  const files = await Promise.all(
    plan.files.map(async ({ uri }) => ({ uri, text: (await workspace.openTextDocument(Uri.parse(uri))).getText() })),
  );
  return requestWithProgress<MigrationNote[]>(client, {
    title: "Toolvet: listing what is left to do",
    method: MIGRATION_NOTES,
    params: { files } satisfies MigrationNotesParams,
  });
}

/**
 * Only an edit that needs confirmation opens the preview, and it starts unticked. An empty one leaves the real ones
 * ticked, and at the end of the last file it is the last row.
 */
async function requirePreview(edit: WorkspaceEdit): Promise<void> {
  const uris = edit.entries().map(([uri]) => uri);
  const last = await workspace.openTextDocument(
    uris.reduce((one, other) => (one.toString() > other.toString() ? one : other)),
  );
  edit.insert(last.uri, last.lineAt(last.lineCount - 1).range.end, "", { label: "No change", needsConfirmation: true });
}

async function pickModel(client: LanguageClient): Promise<string | undefined> {
  const models = await client.sendRequest<ModelChoice[]>(MODELS);
  const choice = await window.showQuickPick(
    models.map(({ id, label }) => ({ label, description: id })),
    { title: "Migrate the workspace to", matchOnDescription: true },
  );
  return choice?.description;
}

function openDocument(uri: string): TextDocument | undefined {
  // Parsing evens out the spelling of escapes and drive letters.
  const wanted = Uri.parse(uri).toString();
  return workspace.textDocuments.find((document) => document.uri.toString() === wanted);
}

function asWorkspaceEdit(client: LanguageClient, plan: MigrationPlan): WorkspaceEdit {
  const edit = new WorkspaceEdit();
  for (const file of plan.files) {
    for (const { range, newText } of file.edits) {
      edit.replace(Uri.parse(file.uri), client.protocol2CodeConverter.asRange(range), newText);
    }
  }
  return edit;
}
