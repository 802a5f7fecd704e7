/** Gets findings to the editor: pushed at once, or kept for a client that pulls. */
import { type Diagnostic, type DiagnosticSeverity, DiagnosticTag } from "vscode-languageserver/node";
import { type Analysis, countRequests } from "../analysis/analyze";
import { isConfigFile } from "../config/config";
import { type ConfigProblem, parseConfig } from "../config/parse";
import type { Finding } from "../rules/rule";
import { SEVERITIES } from "../values/severity";
import { outermost } from "../values/source";
import { STATUS, type Status } from "./protocol";
import type { Session } from "./session";

const SOURCE = "toolvet";

export function toDiagnostic({ documents }: Session, finding: Omit<Finding, "request">): Diagnostic {
  return {
    range: documents.rangeOf(finding.at),
    severity: (SEVERITIES.indexOf(finding.severity) + 1) as DiagnosticSeverity,
    source: SOURCE,
    code: finding.rule,
    codeDescription: finding.url ? { href: finding.url } : undefined,
    message: finding.message,
    tags: finding.tag && [finding.tag === "deprecated" ? DiagnosticTag.Deprecated : DiagnosticTag.Unnecessary],
    relatedInformation: finding.related?.map(({ at, message }) => ({ location: documents.locationOf(at), message })),
  };
}

/** By the path of the document or cell that shows them. */
export function diagnosticsOf(session: Session, analysis: Analysis): Map<string, Diagnostic[]> {
  const { document, failures } = analysis;
  const files = document.cells ?? [document];
  const byPath = new Map<string, Diagnostic[]>(files.map(({ path }) => [path, []]));
  if (isConfigFile(document.path))
    return byPath.set(document.path, configDiagnostics(session, parseConfig(document).problems));
  if (session.host.configFor(document.path).isIgnored) return byPath;
  for (const finding of analysis.findings)
    byPath.get(outermost(finding.at).file.path)?.push(toDiagnostic(session, finding));
  // A file that could not be checked must not look clean in an editor that shows no status.
  for (const file of files.slice(0, 1)) {
    const failed = failures.map(
      (failure) =>
        ({
          rule: "check-failed",
          severity: "warning",
          at: { file, start: 0, end: 0 },
          url: "",
          message: `This file is not fully checked: ${failure}.`,
        }) as const,
    );
    byPath.get(file.path)?.push(...failed.map((finding) => toDiagnostic(session, finding)));
  }
  return byPath;
}

function configDiagnostics(session: Session, problems: readonly ConfigProblem[]): Diagnostic[] {
  return problems.map((problem) =>
    toDiagnostic(session, { ...problem, rule: "invalid-config", severity: "error", url: "" }),
  );
}

export class Publisher {
  /** Files that keep their findings while closed, because a workspace check put them there, with their imports. */
  readonly checked = new Map<string, readonly string[]>();
  private readonly due = new Set<string>();
  /** By document, the URIs that show something of it. */
  private readonly shown = new Map<string, readonly string[]>();

  constructor(private readonly session: Session) {}

  get isPulled(): boolean {
    return this.session.capabilities.textDocument?.diagnostic !== undefined;
  }

  /** Edits that are already waiting are read first, so that a burst of them is checked once. */
  schedule(paths: readonly string[]): void {
    if (this.due.size === 0 && paths.length > 0)
      setImmediate(() => void this.session.settings.loaded.then(() => this.flush()));
    for (const path of paths) this.due.add(path);
  }

  publish(path: string, byPath: ReadonlyMap<string, readonly Diagnostic[]>): void {
    const { connection, documents } = this.session;
    const uris = [...byPath.keys()].map((file) => documents.uriOf(file));
    for (const uri of this.shown.get(path) ?? [])
      if (!uris.includes(uri)) void connection.sendDiagnostics({ uri, diagnostics: [] });
    for (const [file, diagnostics] of byPath) {
      void connection.sendDiagnostics({
        uri: documents.uriOf(file),
        version: documents.versionOf(file) ?? undefined,
        diagnostics: [...diagnostics],
      });
    }
    if (uris.length > 0) this.shown.set(path, uris);
    else this.shown.delete(path);
  }

  private flush(): void {
    const { documents, analyses, project } = this.session;
    const due = [...this.due];
    this.due.clear();
    for (const path of due) {
      const isOpen = documents.get(path) !== undefined;
      const analysis = isOpen ? analyses.of(path) : this.checked.has(path) ? project.analyze(path) : undefined;
      if (analysis && this.checked.has(path)) this.checked.set(path, analysis.dependencies);
      if (!analysis) this.publish(path, new Map());
      else if (!isOpen || !this.isPulled) this.publish(path, diagnosticsOf(this.session, analysis));
      if (analysis && isOpen) this.sendStatus(analysis);
    }
  }

  private sendStatus(analysis: Analysis): void {
    const { connection, documents, host } = this.session;
    const { document, catalog } = analysis;
    const config = host.configFor(document.path);
    const [problem] = config.problems;
    if (config.path && !documents.get(config.path) && (problem || this.shown.has(config.path))) {
      this.publish(
        config.path,
        new Map(problem ? [[config.path, configDiagnostics(this.session, config.problems)]] : []),
      );
    }
    const inConfig =
      problem && `toolvet.json, line ${documents.rangeOf(problem.at).start.line + 1}: ${problem.message}`;
    const failure = analysis.failures[0] ?? inConfig ?? this.settingsProblem(analysis);
    if (analysis.failures.length > 0) connection.console.error(`${document.path}: ${analysis.failures.join("; ")}`);
    const status: Status = {
      uri: documents.uriOf(document.path),
      catalogDate: catalog.date,
      ...countRequests(analysis),
      failure,
    };
    void connection.sendNotification(STATUS, status);
  }

  private settingsProblem({ document, catalog }: Analysis): string | undefined {
    const { models = [], platform } = this.session.settings.of(document.path);
    const stranger = models.find((id) => !catalog.matchModel(id));
    if (stranger !== undefined) return `the setting toolvet.models has "${stranger}", which is not a Claude model id`;
    return platform && !catalog.resolvePlatform(platform)
      ? `the setting toolvet.platform is "${platform}", which is not a known platform`
      : undefined;
  }
}
