/** What an entry means for the other files. It is small, and holds on to no text. */
import type { Request, Tool } from "../requests/request";
import { optionsOf } from "../values/choice";
import { get, walk } from "../values/read";
import { outermost, type Span, spanKey } from "../values/source";
import type { Value } from "../values/value";
import type { Entry } from "./entry";

export interface Footprint extends Pick<Entry, "dependencies" | "isProvisional"> {
  /** The files in which a part of one of its requests is written. */
  readonly involved: ReadonlySet<string>;
  /** Those in which it finds a mistake. */
  readonly faulty: ReadonlySet<string>;
  /** The tools of other files that it sends, as `marksOf` gives them. */
  readonly sent: ReadonlySet<string>;
  /** The source shows a model that one of its requests sends. */
  readonly namesModel: boolean;
}

export function footprintOf({ document, requests, findings, dependencies, isProvisional }: Entry): Footprint {
  const involved = new Set<string>();
  const sent = new Set<string>();
  const faulty = new Set(findings.map(({ at }) => pathOf(at)));
  const seen = new Set<Value>();
  // Without another file there is nothing to tell of one.
  for (const request of dependencies.length > 0 ? requests : []) {
    for (const root of [request.body, request.model]) walk(root, ({ at }) => void involved.add(pathOf(at)), seen);
    const marks = isStandalone(request) ? [] : request.entries.flatMap(marksOf);
    for (const at of marks) if (pathOf(at) !== document.path) sent.add(spanKey(at));
  }
  return {
    namesModel: requests.some(namesModel),
    dependencies,
    isProvisional,
    involved: new Set([...involved, ...faulty]),
    faulty,
    sent,
  };
}

/** The source shows a model that it sends. */
export function namesModel(request: Request): boolean {
  return !isStandalone(request) && optionsOf(request.model).some(({ value }) => value.kind === "string");
}

/** It only gathers tools, to have them checked on their own. */
export function isStandalone({ via }: Request): boolean {
  return via === "none";
}

/** A tool is known by where it is written. An adapter builds a new one, which still has the same name or schema. */
export function marksOf({ object }: Tool): Span[] {
  const parts = [get(object, "type"), get(object, "name"), get(object, "input_schema")];
  return [object, ...parts.filter(({ kind }) => kind === "string" || kind === "object")].map(({ at }) => at);
}

export function pathOf(at: Span): string {
  return outermost(at).file.path;
}
