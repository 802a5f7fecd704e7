/** The pages that the extension opens: a tool's full card, the manual and the sample. */
import { commands, type Disposable, EventEmitter, Uri, window, workspace } from "vscode";
import type { LanguageClient } from "vscode-languageclient/node";
import { CARD, type Card, type CardParams } from "../../server/src/lsp/protocol";

const CARD_SCHEME = "toolvet-card";

export class CardPages {
  private readonly texts = new Map<string, string>();
  private readonly changed = new EventEmitter<Uri>();
  private readonly provider: Disposable = workspace.registerTextDocumentContentProvider(CARD_SCHEME, {
    onDidChange: this.changed.event,
    provideTextDocumentContent: ({ path }) => this.texts.get(path),
  });

  async show(client: LanguageClient, params: CardParams): Promise<void> {
    const card = await client.sendRequest<Card | null>(CARD, params);
    if (!card) return;
    const uri = Uri.from({ scheme: CARD_SCHEME, path: `/${card.title}.md` });
    this.texts.set(uri.path, `## \`${card.title}\`\n\n${card.markdown}\n`);
    this.changed.fire(uri);
    // Its table needs the whole width.
    await commands.executeCommand("markdown.showPreview", uri);
  }

  dispose(): void {
    this.provider.dispose();
  }
}

export async function openManual(extension: Uri): Promise<void> {
  await commands.executeCommand("markdown.showPreview", Uri.joinPath(extension, "docs/README.md"));
}

/** As an untitled copy, which the user is free to edit. */
export async function openSample(extension: Uri): Promise<void> {
  const content = new TextDecoder().decode(await workspace.fs.readFile(Uri.joinPath(extension, "media/sample.py")));
  await window.showTextDocument(await workspace.openTextDocument({ language: "python", content }));
}
