/** How much of some requests the source shows, so that silence is not taken for a clean bill. */

import { optionsOf } from "../values/choice";
import { groupBy } from "../values/group";
import { get, isMissing, membersOf, textOf } from "../values/read";
import { spanKey } from "../values/source";
import { ENVIRONMENT_NAME, type Value } from "../values/value";
import type { Request, Tool } from "./request";

/** What one request shows. It is plain data, and places are keys, since many requests may share a call or a tool. */
export interface Sighting {
  readonly call: string;
  /** False for tools that are checked on their own. */
  readonly isSent: boolean;
  /** Absent where there is a model to check against. */
  readonly whyModelUnknown?: string;
  readonly tools: readonly { readonly place: string; readonly isRead: boolean }[];
  /** Its list may get tools that the source does not show. */
  readonly isOpen: boolean;
}

export interface Sight {
  readonly requests: number;
  readonly modelsUnknown: number;
  /** Clauses that begin with "it", the commonest first. */
  readonly whyModelsUnknown: readonly string[];
  readonly tools: number;
  /** Those whose type, or else whose name and schema, could be checked. */
  readonly toolsRead: number;
  /** Requests and servers that get more tools at run time. */
  readonly openLists: number;
}

export function sightingsOf(requests: readonly Request[]): Sighting[] {
  return requests.filter(({ via, tools }) => via !== "none" || tools.length > 0).map(sightingOf);
}

/** A call or a tool counts once, and as seen if any sighting shows it. */
export function sightOf(sightings: readonly Sighting[]): Sight {
  const calls = [...groupBy(sightings, ({ call }) => call).values()];
  const sent = calls.filter((same) => same.some(({ isSent }) => isSent));
  const reasons = sent.flatMap((same) =>
    same.every((one) => one.whyModelUnknown) ? (same.at(-1)?.whyModelUnknown ?? []) : [],
  );
  const tools = [
    ...groupBy(
      sightings.flatMap((one) => one.tools),
      ({ place }) => place,
    ).values(),
  ];
  return {
    requests: sent.length,
    modelsUnknown: reasons.length,
    whyModelsUnknown: [...groupBy(reasons.sort(), (reason) => reason)]
      .sort(([, one], [, other]) => other.length - one.length)
      .map(([reason]) => reason),
    tools: tools.length,
    toolsRead: tools.filter((same) => same.some(({ isRead }) => isRead)).length,
    openLists: calls.filter((same) => same.every(({ isOpen }) => isOpen)).length,
  };
}

/** Such as "read 12 of 15 tools; more are added at run time". Undefined where every tool was read. */
export function unseenTools({ tools, toolsRead, openLists }: Sight): string | undefined {
  const read = `read ${toolsRead < tools ? `${toolsRead} of ` : ""}${tools} ${tools === 1 ? "tool" : "tools"}`;
  if (openLists === 0) return toolsRead < tools ? read : undefined;
  return tools === 0 ? "the tools are added at run time" : `${read}; more are added at run time`;
}

function sightingOf(request: Request): Sighting {
  const { sentAt, via, body, audience, listedOnly } = request;
  const list = get(body, "tools");
  const read = new Set(request.tools.filter((tool) => !listedOnly && isRead(tool)).map(({ item }) => item));
  const { members } = membersOf(list);
  // An unknown member that need not be there stands for any number of them, as in a spread.
  const counted = members.filter(({ value, when }) => value.kind !== "unknown" || when.length === 0);
  const tools = counted.flatMap(({ value, item }) =>
    value.kind === "object" || value.kind === "unknown" ? [{ place: placeOf(value), isRead: read.has(item) }] : [],
  );
  const hasMore =
    counted.length < members.length ||
    optionsOf(list).some(({ value }) => (value.kind === "list" ? value.open : !isMissing(value)));
  return {
    call: spanKey(sentAt),
    isSent: via !== "none",
    whyModelUnknown: whyModelUnknown(request),
    tools,
    // A list that no request is seen to send is left open only so that nothing is missed in it.
    isOpen: hasMore && via !== "json" && (via === "none" ? audience === "mcp-clients" : body.fields.has("tools")),
  };
}

function isRead({ kind, name, object }: Tool): boolean {
  if (kind !== "custom") return kind !== "opaque";
  return name !== undefined && get(object, "input_schema").kind !== "unknown";
}

/** An adapter makes a new object of a tool, but its name stays where it is written. */
function placeOf(tool: Value): string {
  const name = get(tool, "name");
  return name.kind === "string" ? `${spanKey(name.at)} ${name.value}` : spanKey(tool.at);
}

function whyModelUnknown({ model, models, via }: Request): string | undefined {
  if (models.some(({ match }) => match.spec)) return undefined;
  const values = optionsOf(model).map(({ value }) => value);
  if (values.some((value) => textOf(value) !== undefined))
    return via === "wrapper" ? "it goes through a wrapper or gateway" : "it is not in the catalog";
  if (values.every(isMissing)) return "it is not set beside the tools";
  const sources = values.map(sourceOf);
  if (sources.some((source) => source.startsWith(ENVIRONMENT_NAME))) return "it comes from the environment";
  return sources.some((source) => source.includes("()"))
    ? "it comes from a call that is not followed"
    : "it is set by a caller or at run time";
}

/** How an unknown value was reached, such as `config.get.()`. */
function sourceOf(value: Value): string {
  const origin = value.kind === "unknown" ? value.origin : undefined;
  if (origin?.kind === "member") return `${sourceOf(origin.of)}.${origin.key}`;
  return origin?.kind === "call" ? `${sourceOf(origin.callee)}.()` : (origin?.name ?? "");
}
