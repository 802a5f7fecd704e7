/** What a migration keeps of a file from before it changes anything. */
import type { Analysis } from "../../analysis/analyze";
import type { Catalog, ModelMatch, PlatformId } from "../../catalog/types";
import type { Request } from "../../requests/request";
import { platformsFor } from "../../requests/verdicts";
import type { Finding } from "../../rules/rule";
import { optionsOf } from "../../values/choice";
import { isSpeculative } from "../../values/guard";
import { get, isMissing } from "../../values/read";
import { isAtLeast } from "../../values/severity";
import { type Span, spanKey } from "../../values/source";
import type { StringValue, Value } from "../../values/value";
import { placeOfId } from "./mentions";

export interface Survey {
  readonly path: string;
  readonly catalog: Catalog;
  readonly dependencies: readonly string[];
  readonly hasRequests: boolean;
  /** Its findings, as `findingKey` gives them. */
  readonly known: ReadonlySet<string>;
  readonly ids: readonly SentId[];
}

/** A model id that reaches a call. */
export interface SentId {
  readonly role: "model" | "row" | "advisor" | "wrapper";
  readonly written: StringValue;
  /** The same for all that share its literal. */
  readonly place: string;
  readonly match: ModelMatch;
  readonly platforms: readonly PlatformId[];
  /** The same for the alternatives of one call. */
  readonly call: string;
  /** The families of the built-in tools that are sent with it. */
  readonly families: readonly string[];
  /** A `max_tokens` that leaves little room for thinking, in a request that does not set `thinking`. */
  readonly tightLimit?: Span;
}

export interface Sent extends SentId {
  readonly file: Survey;
}

const TIGHT_LIMIT = 1024;

export function survey({ document, catalog, requests, findings, dependencies }: Analysis): Survey {
  const isEcho = echoesAmong(requests);
  const ids = requests.flatMap((request) => {
    const advisors = request.entries
      .filter(({ spec }) => spec?.family === "advisor")
      .flatMap(({ object }) => idsOf(get(object, "model"), "advisor", request, catalog));
    if ((request.listedOnly && !request.exact) || isEcho(request)) return advisors;
    return [...advisors, ...idsOf(request.model, isDirect(request) ? "model" : "wrapper", request, catalog)];
  });
  const kept = findings.filter((finding) => finding.request || isAtLeast(finding.severity, "warning"));
  return {
    path: document.path,
    catalog,
    dependencies,
    ids,
    hasRequests: requests.length > 0,
    known: new Set(kept.map(findingKey)),
  };
}

/** It surely goes to Claude as it is, so its id is ours to change. */
export function isDirect({ exact, isPresumed }: Request): boolean {
  return exact && !isPresumed;
}

/** Tools that went out of sight on their way to a call that we do see are no second call. */
export function echoesAmong(requests: readonly Request[]): (request: Request) => boolean {
  const exactCalls = new Set(requests.filter(({ exact }) => exact).map(({ at }) => spanKey(at)));
  return ({ exact, at }) => !exact && exactCalls.has(spanKey(at));
}

/** Leaves the place out, since edits move it. */
export function findingKey({ rule, severity, message }: Finding): string {
  return `${rule} ${severity} ${message}`;
}

function idsOf(model: Value, role: SentId["role"], request: Request, catalog: Catalog): SentId[] {
  return optionsOf(model).flatMap(({ value: written, when }): SentId[] => {
    const match = written.kind === "string" ? catalog.matchModel(written.value) : undefined;
    if (written.kind !== "string" || !match) return [];
    const isGateway = role === "model" && match.platforms.length === 0;
    return [
      {
        role: isGateway ? "wrapper" : role === "model" && isSpeculative(when) ? "row" : role,
        written,
        place: placeOfId(written),
        match,
        platforms: request.platformKnown ? platformsFor(request, when) : [],
        // The requests of a batch share their call, and are no alternatives.
        call: `${spanKey(request.at)} ${spanKey(request.body.at)}`,
        families: request.entries.flatMap(({ spec }) => spec?.family ?? []),
        tightLimit: tightLimitOf(request),
      },
    ];
  });
}

function tightLimitOf({ body }: Request): Span | undefined {
  const limit = get(body, "max_tokens");
  const isTight = limit.kind === "number" && limit.value > 0 && limit.value < TIGHT_LIMIT;
  return isTight && isMissing(get(body, "thinking")) ? limit.at : undefined;
}
