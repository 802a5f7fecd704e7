/** All that is known of one file: its own requests, and the mistakes in it that any request of the project meets. */
import type { Catalog } from "../catalog/types";
import { applyIgnores, isIgnored } from "../config/comments";
import type { FileOptions } from "../config/options";
import type { Request } from "../requests/request";
import type { Finding } from "../rules/rule";
import { getOrAdd } from "../values/memo";
import { outermost } from "../values/source";
import { namesRetiredModel, retiredDefaults } from "./default-models";
import type { Entry } from "./entry";
import { pathOf } from "./footprint";
import { mayConcernClaude } from "./index/sketch";
import { atCause, isInDocument, isSuperseded, oncePerPlace, onRequest, showsElsewhere } from "./placement";
import type { Document, Project } from "./project";
import { type User, usersOf } from "./users";

export { isInDocument, mayConcernClaude };

export interface Analysis extends Omit<Entry, "directives"> {
  readonly catalog: Catalog;
  readonly today: string;
  /** What the user is told, in the order of the text. Each `at` lies in the document or one of its cells. */
  readonly findings: readonly Finding[];
  /** What its requests meet in other files. The analysis of those files tells the user. */
  readonly elsewhere: readonly Finding[];
  /** The requests of other files that are made, in part, of what this one holds. They are run when this is first read. */
  readonly foreignRequests: readonly Request[];
  /** Those of `requests` and `foreignRequests`, wherever they lie and before configuration and comments have their say. */
  readonly allFindings: readonly Finding[];
}

export function analyze(project: Project, document: Document): Analysis {
  const { path } = document;
  const options = project.host.optionsFor(path);
  const own = project.entries.run(project, document);
  const { users, dependents, reachers, isProvisional } = usersOf(project, path);
  const entries = new Map<User, Entry[]>();
  const entriesOf = (user: User): Entry[] => getOrAdd(entries, user, () => runUser(project, user));

  const standing = own.findings.filter((finding) => !isSuperseded(finding, users));
  const assumed = reachers ? retiredDefaults(project, own, reachers, options) : [];
  const away = new Set(standing.filter((finding) => showsElsewhere(project, finding, own.document)));
  const here = standing.filter((finding) => !away.has(finding)).map((finding) => onRequest(finding, own.document));
  const theirs = users
    .filter(({ footprint }) => project.isEdited || footprint.faulty.has(path))
    .flatMap(entriesOf)
    .map((entry) => sentAway(project, entry).filter(({ at }) => pathOf(at) === path))
    .map((findings) => findings.filter((one) => !isSuperseded(one, users)).map((one) => atCause(one, own.source)));
  // A comment on the request may be there to silence what shows in another file.
  const silenced = [...away].map((one) => onRequest(one, own.document)).filter((one) => isIgnored(one, own.directives));
  const found = [...oncePerPlace([here, ...theirs, assumed]), ...silenced, ...unreadable(own)];
  return {
    ...own,
    catalog: options.catalog,
    today: project.host.today(),
    findings: inTextOrder(withSeverities(applyIgnores(found, own.directives, options.catalog), options)),
    elsewhere: sentAway(project, own),
    get foreignRequests() {
      return users.flatMap(entriesOf).flatMap(({ requests }) => requests);
    },
    get allFindings() {
      return [...standing, ...assumed, ...users.flatMap(entriesOf).flatMap(({ findings }) => findings)];
    },
    get dependencies() {
      const all = [
        ...dependents,
        ...[own, ...users.map(({ footprint }) => footprint)].flatMap((one) => [...one.dependencies, ...one.searched]),
      ];
      return [...new Set(all)].filter((other) => other !== path);
    },
    isProvisional: own.isProvisional || isProvisional,
  };
}

/** Its analysis rests on its users only where one of them meets a mistake in it. */
export function standsAlone(project: Project, document: Document): boolean {
  const { findings, source } = project.entries.run(project, document);
  const { host } = project;
  return findings.length === 0 && !namesRetiredModel(source, host.optionsFor(document.path).catalog, host.today());
}

function runUser(project: Project, { path }: User): Entry[] {
  const document = project.document(path);
  return document ? [project.entries.run(project, document)] : [];
}

/** The findings that show in other files, but for those that the entry's own comments or configuration switch off. */
function sentAway(project: Project, { document, findings, directives }: Entry): Finding[] {
  return findings.filter(
    (finding) =>
      showsElsewhere(project, finding, document) &&
      project.host.optionsFor(document.path).severities[finding.rule] !== "off" &&
      !isIgnored(onRequest(finding, document), directives),
  );
}

function withSeverities(findings: readonly Finding[], { severities }: FileOptions): Finding[] {
  return findings.flatMap((finding) => {
    const severity = severities[finding.rule] ?? finding.severity;
    return severity === "off" ? [] : [{ ...finding, severity }];
  });
}

function inTextOrder(findings: readonly Finding[]): Finding[] {
  return findings
    .map((finding) => ({ finding, place: outermost(finding.at) }))
    .sort((one, other) => one.place.start - other.place.start)
    .map(({ finding }) => finding);
}

function unreadable({ syntaxErrors: [first], requests, source }: Entry): Finding[] {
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
