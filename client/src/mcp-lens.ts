import {
  CodeLens,
  commands,
  Diagnostic,
  DiagnosticSeverity,
  Disposable,
  type DocumentFilter,
  EventEmitter,
  languages,
  Range,
  type TextDocument,
  Uri,
  window,
  workspace,
} from "vscode";
import {
  ASK_MCP,
  type AskMcpParams,
  type McpFinding,
  type McpPlan,
  type McpResult,
  PLAN_MCP,
} from "../../server/src/lsp/protocol";
import { requestWithProgress } from "./progress";
import type { ReportPanel } from "./report-panel";
import type { Server } from "./server";

const COMMAND = "toolvet.checkMcpServers";
const CONSENT = "Start and Ask";

const CONFIGS: DocumentFilter = { scheme: "file", pattern: "**/{.mcp.json,mcp.json,claude_desktop_config.json}" };

const SEVERITIES: Readonly<Record<McpFinding["severity"], DiagnosticSeverity>> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

/** The lens is the client's own, so that opening a configuration starts not even our server. */
export function registerMcpLens(server: Server, reports: ReportPanel): Disposable {
  const diagnostics = languages.createDiagnosticCollection("toolvet-mcp");
  const lensesChanged = new EventEmitter<void>();
  return Disposable.from(
    diagnostics,
    lensesChanged,
    languages.registerCodeLensProvider(CONFIGS, { onDidChangeCodeLenses: lensesChanged.event, provideCodeLenses }),
    workspace.onDidGrantWorkspaceTrust(() => lensesChanged.fire()),
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0 && diagnostics.has(document.uri)) diagnostics.delete(document.uri);
    }),
    workspace.onDidCloseTextDocument(({ uri }) => diagnostics.delete(uri)),
    commands.registerCommand(COMMAND, async (uri: Uri) => {
      const document = await workspace.openTextDocument(uri);
      const { version } = document;
      const result = workspace.isTrusted ? await askWithConsent(server, document) : undefined;
      if (!result) return;
      const findings = document.version === version ? result.findings : [];
      diagnostics.set(
        uri,
        findings.map((finding) => toDiagnostic(finding, document)),
      );
      reports.display(result.report);
    }),
  );
}

function provideCodeLenses({ uri }: TextDocument): CodeLens[] {
  if (!workspace.isTrusted || workspace.getConfiguration("toolvet", uri).get("codeLens") === false) return [];
  const command = { title: "Toolvet: check these servers' tools", command: COMMAND, arguments: [uri] };
  return [new CodeLens(new Range(0, 0, 0, 0), command)];
}

async function askWithConsent(server: Server, document: TextDocument): Promise<McpResult | undefined> {
  // What runs is the text that the user agreed to, even if the file changes meanwhile.
  const config = { uri: document.uri.toString(), text: document.getText() };
  const client = await server.client();
  const plan = await client.sendRequest<McpPlan>(PLAN_MCP, config);
  const detail = `${plan.steps.join("\n\n")}\n\nToolvet lists their tools and calls none.`;
  const choice = await window.showWarningMessage(
    "Start or contact these MCP servers?",
    { modal: true, detail },
    CONSENT,
  );
  if (choice !== CONSENT) return undefined;
  const inputs: Record<string, string> = {};
  for (const id of plan.inputs) {
    const value = await window.showInputBox({
      title: `The value of \${input:${id}}`,
      password: true,
      ignoreFocusOut: true,
    });
    if (value === undefined) return undefined;
    inputs[id] = value;
  }
  const params: AskMcpParams = { ...config, inputs };
  return requestWithProgress<McpResult>(client, { title: "Toolvet: asking the MCP servers", method: ASK_MCP, params });
}

function toDiagnostic({ start, end, severity, message, rule, url }: McpFinding, document: TextDocument): Diagnostic {
  const range = new Range(document.positionAt(start), document.positionAt(end));
  const code = rule && url ? { value: rule, target: Uri.parse(url) } : rule;
  return Object.assign(new Diagnostic(range, message, SEVERITIES[severity]), { source: "toolvet", code });
}
