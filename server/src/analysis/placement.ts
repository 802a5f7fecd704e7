/** Decides in which file a finding shows, and that it shows once. */
import { RULES } from "../rules/registry";
import type { Finding } from "../rules/rule";
import { groupBy } from "../values/group";
import { isAtLeast } from "../values/severity";
import { outermost, type SourceFile, type Span, spanKey } from "../values/source";
import { isStandalone, marksOf, pathOf } from "./footprint";
import type { Document, Project } from "./project";
import type { User } from "./users";

export function isInDocument(span: Span, document: Document): boolean {
  const path = pathOf(span);
  return path === document.path || (document.cells?.some((cell) => cell.path === path) ?? false);
}

/**
 * It lies in another file, and shows there. It stays with the request where that is what lacks something, and where the
 * other file would not hear of it, as from a test or when the configuration ignores it.
 */
export function showsElsewhere(project: Project, finding: Finding, entry: Document): boolean {
  if (project.reach === "file" || isInDocument(finding.at, entry)) return false;
  if (RULES.find(({ id }) => id === finding.rule)?.blamesRequest) return false;
  const { path, language } = outermost(finding.at).file;
  if (!project.mayReadAll(path)) return true;
  const files = project.host.projectFiles(path);
  return files.has(entry.path) && (language === "yaml" || files.has(path));
}

/** The finding as it shows on the request of this document, when its cause lies in another. */
export function onRequest(finding: Finding, document: Document): Finding {
  if (isInDocument(finding.at, document)) return finding;
  const { request, related = [] } = finding;
  const candidates = [
    request?.body.fields.get(finding.rule === "retired-model" ? "model" : "tools")?.keyAt,
    ...related.map(({ at }) => at),
  ];
  const at = candidates.find((span) => span && isInDocument(span, document)) ?? request?.at ?? finding.at;
  return { ...finding, at, origin: finding.at, related: [{ at: finding.at, message: "Written here" }, ...related] };
}

/** Another file's finding, as it shows where its cause is written. */
export function atCause(finding: Finding, source: SourceFile): Finding {
  const { request, related = [] } = finding;
  const isNamed = !request || isStandalone(request) || related.some(({ at }) => pathOf(at) === pathOf(request.at));
  return {
    ...finding,
    at: finding.at.file === source ? finding.at : { ...outermost(finding.at), file: source },
    related: isNamed ? related : [...related, { at: request.at, message: "Sent here" }],
  };
}

/** It is about a tool on its own, which a request in another file sends and so has been judged by. */
export function isSuperseded({ request, at }: Finding, users: readonly User[]): boolean {
  if (!request || !isStandalone(request) || users.length === 0) return false;
  const isAround = (span: Span): boolean => span.file === at.file && span.start <= at.start && at.end <= span.end;
  const around = request.entries.filter((tool) => marksOf(tool).some(isAround));
  const tools = around.length > 0 ? around : request.entries;
  const isSent = (mark: Span): boolean => users.some(({ footprint }) => footprint.sent.has(spanKey(mark)));
  return tools.length > 0 && tools.every((tool) => marksOf(tool).some(isSent));
}

/** Of the entries that find the same kind of mistake at one place, the gravest speaks, and of equals the first. */
export function oncePerPlace(byEntry: readonly (readonly Finding[])[]): Finding[] {
  const told = new Map<string, Finding[]>();
  for (const findings of byEntry) {
    for (const [place, group] of groupBy(findings, placeKey)) {
      const earlier = told.get(place) ?? [];
      const isNews = ({ severity }: Finding): boolean => !earlier.some((one) => isAtLeast(one.severity, severity));
      if (group.some(isNews)) told.set(place, group);
    }
  }
  return [...told.values()].flat();
}

export function placeKey({ rule, at }: Finding): string {
  return `${rule} ${spanKey(at)}`;
}
