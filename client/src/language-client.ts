import type { LogOutputChannel } from "vscode";
import {
  CloseAction,
  ErrorAction,
  type InitializeParams,
  LanguageClient,
  RevealOutputChannelOn,
  TransportKind,
} from "vscode-languageclient/node";
import { type InitializationOptions, SHOW_CARD_COMMAND } from "../../server/src/lsp/protocol";
import { DOCUMENT_SELECTOR } from "./documents";

/** The connection to one server process. It never restarts by itself and shows no pop-up. */
export class ToolvetClient extends LanguageClient {
  constructor(module: string, outputChannel: LogOutputChannel, onClosed: () => void) {
    super(
      "toolvet",
      "Toolvet",
      { module, transport: TransportKind.ipc },
      {
        documentSelector: DOCUMENT_SELECTOR,
        initializationOptions: { reports: true, caveats: true, vscode: true } satisfies InitializationOptions,
        synchronize: { configurationSection: "toolvet" },
        markdown: { isTrusted: { enabledCommands: [SHOW_CARD_COMMAND] } },
        outputChannel,
        revealOutputChannelOn: RevealOutputChannelOn.Never,
        initializationFailedHandler: () => false,
        errorHandler: {
          error: () => ({ action: ErrorAction.Continue, handled: true }),
          closed: () => {
            // The library cleans up after this handler returns, and the next client must come after that.
            setTimeout(onClosed);
            return { action: CloseAction.DoNotRestart, message: "The server stopped.", handled: true };
          },
        },
      },
    );
  }

  /** The library forces a pop-up for some errors. The status item reports them instead. */
  override error(message: string, data?: unknown): void {
    super.error(message, data, false);
  }

  /** Pulled diagnostics cover only visible documents, and a workspace check must reach the closed ones too. */
  protected override fillInitializeParams(params: InitializeParams): void {
    super.fillInitializeParams(params);
    delete params.capabilities.textDocument?.diagnostic;
    delete params.capabilities.workspace?.diagnostics;
  }
}
