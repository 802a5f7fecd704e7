import type { Catalog } from "../catalog/types";
import { applyIgnores, declaredAt, readDirectives } from "../config/comments";
import type { FileOptions } from "../config/options";
import { buildRequest } from "../requests/build";
import type { Environment, Request } from "../requests/request";
import type { Finding } from "../rules/rule";
import { runRules } from "../rules/run";
import { LimitError, outermost, type SourceFile, type Span } from "../values/source";
import { mayConcernClaude } from "./index/sketch";
import type { Document, Project } from "./project";
import { type Reading, readDocument } from "./read";

export { mayConcernClaude };

export interface Analysis {
  readonly document: Document;
  /** The text that was parsed: the document itself, or a notebook's joined cells. */
  readonly source: SourceFile;
  readonly catalog: Catalog;
  readonly today: string;
  readonly requests: readonly Request[];
  /** What the user is told, in the order of the text. Each `at` lies in the document or one of its cells. */
  readonly findings: readonly Finding[];
  /** The same before configuration and comments have their say. */
  readonly allFindings: readonly Finding[];
  readonly syntaxErrors: readonly Span[];
  /** Why the file, or a part of it, could not be checked. Such a file never counts as clean. */
  readonly failures: readonly string[];
  /** The other files that were looked for, found or not. The analysis is stale once one of them changes. */
  readonly dependencies: readonly string[];
}

export function analyze(project: Project, document: Document): Analysis {
  const options = project.host.optionsFor(document.path);
  const base = { document, source: document, catalog: options.catalog, today: project.host.today() };
  const empty: Analysis = {
    ...base,
    requests: [],
    findings: [],
    allFindings: [],
    syntaxErrors: [],
    failures: [],
    dependencies: [],
  };
  if (document.language === "markdown" || !mayConcernClaude(document)) return empty;
  try {
    return { ...empty, ...check(readDocument(project, document), empty, options) };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return { ...empty, failures: [error instanceof LimitError ? cause : `Toolvet failed on it: ${cause}`] };
  } finally {
    project.parsers.trim();
  }
}

/** Requests, and those among them whose tools could not be checked against a model. */
export function countRequests({ requests }: Analysis): { requests: number; modelsUnknown: number } {
  const calls = new Map<Span, boolean>();
  for (const request of requests.filter(({ via }) => via !== "none")) {
    calls.set(request.at, calls.get(request.at) || request.models.some((model) => model.match.spec));
  }
  return { requests: calls.size, modelsUnknown: [...calls.values()].filter((isKnown) => !isKnown).length };
}

export function isInDocument(span: Span, document: Document): boolean {
  const { path } = outermost(span).file;
  return path === document.path || (document.cells?.some((cell) => cell.path === path) ?? false);
}

function check(reading: Reading, { document, catalog, today }: Analysis, options: FileOptions): Partial<Analysis> {
  const { source, syntaxErrors } = reading;
  const directives = readDirectives(source, reading.isComment);
  const environment: Environment = {
    catalog,
    declaredAt: (at) => declaredAt(at, directives, options.declared, catalog),
  };
  const requests = reading.drafts(environment).map((draft) => buildRequest(draft, environment));
  const outcome = runRules(requests, catalog, today);
  const allFindings = outcome.findings.map((finding) => intoDocument(finding, document));
  const findings = applyIgnores([...allFindings, ...unreadable(syntaxErrors, requests, source)], directives, catalog)
    .flatMap((finding) => {
      const severity = options.severities[finding.rule] ?? finding.severity;
      return severity === "off" ? [] : [{ ...finding, severity }];
    })
    .map((finding) => ({ finding, place: outermost(finding.at) }))
    .sort((one, other) => one.place.start - other.place.start)
    .map(({ finding }) => finding);
  return {
    source,
    requests,
    findings,
    allFindings,
    syntaxErrors,
    failures: outcome.failures,
    dependencies: reading.dependencies(),
  };
}

/** A mistake in an imported constant is shown on the request that sends it. */
function intoDocument(finding: Finding, document: Document): Finding {
  if (isInDocument(finding.at, document)) return finding;
  const { request } = finding;
  const related = finding.related ?? [];
  const candidates = [
    request?.body.fields.get(finding.rule === "retired-model" ? "model" : "tools")?.keyAt,
    ...related.map(({ at }) => at),
  ];
  const at = candidates.find((span) => span && isInDocument(span, document)) ?? request?.at ?? finding.at;
  return { ...finding, at, origin: finding.at, related: [{ at: finding.at, message: "Written here" }, ...related] };
}

function unreadable(errors: readonly Span[], requests: readonly Request[], source: SourceFile): Finding[] {
  const [first] = errors;
  if (!first || (requests.length === 0 && !/\btools\b/.test(source.text))) return [];
  const at = { ...first, end: Math.min(first.end, first.start + 1) };
  return [
    {
      rule: "unreadable-code",
      severity: "information",
      at,
      url: "",
      message: "Toolvet cannot parse the code here, so a request around it may go unchecked.",
    },
  ];
}
