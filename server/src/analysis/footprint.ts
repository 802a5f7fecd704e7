/** What an entry means for the other files. It is small, and holds on to no text. */
import type { Request, Tool } from "../requests/request";
import { dependsOn } from "../values/causes";
import { optionsOf } from "../values/choice";
import { isUnproven } from "../values/guard";
import { get, walk } from "../values/read";
import { outermost, type Span, spanKey } from "../values/source";
import type { Value } from "../values/value";
import type { Entry } from "./entry";

export interface Footprint extends Pick<Entry, "dependencies" | "searched" | "isProvisional"> {
  /** The files in which a part of one of its requests is written. */
  readonly involved: ReadonlySet<string>;
  /** Those in which it finds a mistake. */
  readonly faulty: ReadonlySet<string>;
  /** The tools of other files that it sends, as `marksOf` gives them. */
  readonly sent: ReadonlySet<string>;
  /** The least that is known of a request's model. `free` comes from outside, and `lost` was not followed to the end. */
  readonly models: "none" | "shown" | "free" | "lost";
}

export function footprintOf({ document, requests, findings, dependencies, searched, isProvisional }: Entry): Footprint {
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
    models: modelsOf(requests),
    dependencies,
    searched,
    isProvisional,
    involved: new Set([...involved, ...faulty]),
    faulty,
    sent,
  };
}

export function modelsOf(requests: readonly Request[]): Footprint["models"] {
  const sent = requests.filter((request) => !isStandalone(request));
  if (sent.some(hasLostModel)) return "lost";
  // A function is read where it is called and again on its own.
  const shown = sent.filter(({ model }) => optionsOf(model).some(({ value }) => value.kind === "string"));
  const calls = new Set(shown.map(({ sentAt }) => spanKey(sentAt)));
  return sent.length === 0 ? "none" : sent.every(({ sentAt }) => calls.has(spanKey(sentAt))) ? "shown" : "free";
}

function hasLostModel({ model, body, via, namesModel }: Request): boolean {
  // Parameters that are not all in sight may be ones that the program has built and changed.
  const isInOpenBody = via === "sdk" && body.open && (!body.fields.has("model") || !body.layout);
  return optionsOf(model).some(({ value, when }) =>
    value.kind === "unknown"
      ? isInOpenBody || value.isUnproven || value.formerly || value.aliases || dependsOn(value.causes, namesModel)
      : isUnproven(when),
  );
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
