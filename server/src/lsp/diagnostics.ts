/** What the editor is told of one file. */
import { type Diagnostic, type DiagnosticSeverity, DiagnosticTag } from "vscode-languageserver/node";
import type { Analysis } from "../analysis/analyze";
import { pathOf } from "../analysis/footprint";
import { isConfigFile } from "../config/config";
import { parseConfig } from "../config/parse";
import { readSource } from "../host";
import { sightingsOf, sightOf, unseenTools } from "../requests/sight";
import type { Finding } from "../rules/rule";
import { groupBy } from "../values/group";
import { SEVERITIES } from "../values/severity";
import { outermost } from "../values/source";
import type { Status } from "./protocol";
import type { Session } from "./session";
import { settingsProblems } from "./settings";

const SOURCE = "toolvet";

/** Plain data, so that it can pass between threads. */
export interface FileCheck {
  /** By the path of the document or cell that shows them. */
  readonly diagnostics: ReadonlyMap<string, Diagnostic[]>;
  readonly findings: number;
  readonly failures: readonly string[];
  /** The check is stale once one of these files changes. */
  readonly dependencies: readonly string[];
  /** Of an open document. */
  readonly status?: Status;
  /** The other files in which it meets a mistake, each with a text that changes when those mistakes do. */
  readonly alsoFaulty: ReadonlyMap<string, string>;
  /** Other files' requests have yet to be looked at. */
  readonly isProvisional?: boolean;
}

export const NO_CHECK: FileCheck = {
  diagnostics: new Map(),
  findings: 0,
  failures: [],
  dependencies: [],
  alsoFaulty: new Map(),
};

export function checkFile(session: Session, path: string): FileCheck {
  const { documents, analyses, project, host } = session;
  if (isConfigFile(path)) return { ...NO_CHECK, diagnostics: new Map([[path, configDiagnostics(session, path)]]) };
  const isOpen = documents.get(path) !== undefined;
  const analysis = isOpen ? analyses.of(path) : project.analyze(path);
  if (!analysis) {
    const source = readSource(path);
    return source.kind !== "text" && source.mayConcernClaude ? { ...NO_CHECK, failures: [source.reason] } : NO_CHECK;
  }
  const config = host.configFor(path);
  const shown = config.isIgnored ? { ...analysis, findings: [], failures: [] } : analysis;
  return {
    diagnostics: diagnosticsOf(session, shown),
    findings: shown.findings.length,
    failures: shown.failures,
    dependencies: analysis.dependencies,
    status: isOpen ? statusOf(session, shown) : undefined,
    alsoFaulty: new Map([
      ...(config.path && config.problems.length > 0 ? [[config.path, ""] as const] : []),
      ...(config.isIgnored ? [] : faultsElsewhere(session, analysis)),
    ]),
    isProvisional: isOpen && analysis.isProvisional,
  };
}

function faultsElsewhere(session: Session, { elsewhere }: Analysis): [string, string][] {
  return [...groupBy(elsewhere, ({ at }) => pathOf(at))].map(([path, findings]) => [
    path,
    JSON.stringify(findings.map((finding) => toDiagnostic(session, finding))),
  ]);
}

/** For a file whose check ended the thread that ran it. */
export function failedCheck(session: Session, path: string, failure: string): FileCheck {
  const document = session.project.document(path);
  if (!document) return NO_CHECK;
  const failures = [failure];
  const catalogDate = session.host.optionsFor(path).catalog.date;
  return {
    ...NO_CHECK,
    diagnostics: diagnosticsOf(session, { document, findings: [], failures }),
    failures,
    status: { uri: session.documents.uriOf(path), catalogDate, requests: 0, modelsUnknown: 0, failure },
  };
}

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

function diagnosticsOf(
  session: Session,
  { document, findings, failures }: Pick<Analysis, "document" | "findings" | "failures">,
): Map<string, Diagnostic[]> {
  const files = document.cells ?? [document];
  const byPath = new Map<string, Diagnostic[]>(files.map(({ path }) => [path, []]));
  // A file that could not be checked must not look clean in an editor that shows no status.
  const failed = failures.map((failure): Omit<Finding, "request"> => {
    const at = { file: files[0] ?? document, start: 0, end: 0 };
    const message = `This file is not fully checked: ${failure}.`;
    return { rule: "check-failed", severity: "warning", at, url: "", message };
  });
  for (const finding of [...findings, ...failed])
    byPath.get(outermost(finding.at).file.path)?.push(toDiagnostic(session, finding));
  return byPath;
}

function configDiagnostics(session: Session, path: string): Diagnostic[] {
  const open = session.documents.get(path);
  const saved = session.host.configFor(path);
  const problems = open ? parseConfig(open).problems : saved.path === path ? saved.problems : [];
  return problems
    .filter(({ isSyntax }) => !(isSyntax && open && session.options.vscode))
    .map(({ at, message, isNotice }) =>
      toDiagnostic(session, {
        at,
        message,
        rule: "invalid-config",
        severity: isNotice ? "information" : "error",
        url: "",
      }),
    );
}

function statusOf(session: Session, analysis: Analysis): Status {
  const { documents, host } = session;
  const { path } = analysis.document;
  const { problems, isIgnored } = host.configFor(path);
  const sight = sightOf(sightingsOf(analysis.requests));
  const [inConfig] = problems.map(
    ({ at, message }) => `toolvet.json, line ${documents.rangeOf(at).start.line + 1}: ${message}`,
  );
  return {
    uri: documents.uriOf(path),
    catalogDate: analysis.catalog.date,
    requests: sight.requests,
    modelsUnknown: sight.modelsUnknown,
    whyModelUnknown: sight.whyModelsUnknown[0],
    tools: sight.tools,
    unseenTools: unseenTools(sight),
    isIgnored: isIgnored || undefined,
    failure: analysis.failures[0] ?? inConfig ?? settingsProblems(session, path)[0],
  };
}
