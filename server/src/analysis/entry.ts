/** Runs one file as the start of a program, into the requests that it makes and what is wrong with them. */
import { type Directive, declaredAt, readDirectives } from "../config/comments";
import type { FileOptions } from "../config/options";
import type { ChangedLiterals } from "../evaluate/library";
import { buildRequest } from "../requests/build";
import type { Environment, Request } from "../requests/request";
import type { Finding } from "../rules/rule";
import { runRules } from "../rules/run";
import { LimitError, type SourceFile, type Span } from "../values/source";
import { changedLiterals } from "./changed-literals";
import type { Document, Project } from "./project";
import { readDocument } from "./read";

export interface Entry {
  readonly document: Document;
  /** The text that was parsed: the document itself, or a notebook's joined cells. */
  readonly source: SourceFile;
  readonly directives: readonly Directive[];
  readonly requests: readonly Request[];
  /** As the rules give them, in whichever file. */
  readonly findings: readonly Finding[];
  readonly syntaxErrors: readonly Span[];
  /** Why the file, or a part of it, could not be checked. Such a file never counts as clean. */
  readonly failures: readonly string[];
  /** The other files that were looked for, found or not. The result is stale once one of them changes. */
  readonly dependencies: readonly string[];
  /** The same for those that were only searched for changes to what it sends. */
  readonly searched: readonly string[];
  /** Other files could add to it, and were not read, so as to answer at once. */
  readonly isProvisional: boolean;
}

export function emptyEntry(document: Document): Entry {
  const lists = { directives: [], requests: [], findings: [], syntaxErrors: [], failures: [], dependencies: [] };
  return { ...lists, searched: [], document, source: document, isProvisional: false };
}

export function runEntry(project: Project, document: Document, { catalog, declared }: FileOptions): Entry {
  try {
    const reading = readDocument(project, document);
    const { source, syntaxErrors } = reading;
    const directives = readDirectives(source, reading.isComment);
    const environment: Environment = { catalog, declaredAt: (at) => declaredAt(at, directives, declared, catalog) };
    const run = (changed: ChangedLiterals): Omit<Entry, "searched"> & { readonly loaded: ReadonlySet<string> } => {
      const { drafts, dependencies, loaded, isProvisional } = reading.drafts(environment, changed);
      const requests = drafts.map((draft) => buildRequest(draft, environment));
      const { findings, failures } = runRules(requests, catalog, project.host.today());
      return {
        document,
        source,
        directives,
        requests,
        findings,
        syntaxErrors,
        failures,
        dependencies,
        loaded,
        isProvisional,
      };
    };
    const first = run(new Map());
    const { changed, searched, isProvisional } = changedLiterals(project, first.findings, first.loaded);
    const entry = changed.size > 0 ? run(changed) : first;
    return { ...entry, searched, isProvisional: entry.isProvisional || isProvisional };
  } catch (error) {
    const cause = error instanceof Error ? error.message : String(error);
    return {
      ...emptyEntry(document),
      failures: [error instanceof LimitError ? cause : `Toolvet failed on it: ${cause}`],
    };
  }
}
