/** Which tools a request declares, and how surely one that is not in sight is missing. */

import { optionsOf } from "../values/choice";
import { addTo, groupBy } from "../values/group";
import { compatible, type Guard } from "../values/guard";
import { get, isMissing, textOf } from "../values/read";
import type { Severity } from "../values/severity";
import { perRequest, type Subject } from "./context";
import { conversationOf } from "./conversation";
import type { Request, Tool } from "./request";

/** What a finding about a missing tool may be at most. Undefined where the tool may well be declared out of sight. */
export const absenceSeverity: (subject: Subject) => Severity | undefined = perRequest((subject) => {
  const { request } = subject;
  const { body } = request;
  if (!request.toolsClosed || mayContinueThread(request)) return undefined;
  if (inlineTools(request).some((tool) => tool.kind === "opaque")) return undefined;
  if (isFragment(request) && (body.open || !body.fields.has("tools"))) return undefined;
  if (!isFragment(request) && conversationOf(subject).closed) return "error";
  if (sendsBetaFor(subject, "tool_definition")) return undefined;
  return request.betas.sight === "complete" && !isFragment(request) ? "error" : "warning";
});

/** A JSON file without messages is completed by the code that loads it. */
export function isFragment({ via, body }: Request): boolean {
  return via === "json" && !body.fields.has("messages");
}

export function inlineTools({ tools, entries }: Request): readonly Tool[] {
  return entries.slice(tools.length);
}

/** The source does not show some tool's name, so any name may be declared. */
export function hidesNames({ entries }: Request): boolean {
  return entries.some((tool) => !tool.spec && tool.name === undefined);
}

export function sendsBetaFor({ request, catalog }: Subject, feature: string): boolean {
  return request.betas.sent.some(({ name }) => catalog.beta(name)?.requiredFor.includes(feature));
}

const byFamily = perRequest(({ request, catalog }) =>
  groupBy(request.entries, (tool) => {
    if (tool.kind !== "unrecognised" || !tool.type) return tool.spec?.family;
    const match = catalog.matchType(tool.type.value);
    return "family" in match ? match.family : UNKNOWN_FAMILY;
  }),
);

/** Stands for the family of a type that the catalog cannot place. */
export const UNKNOWN_FAMILY = "";

/** The entries of a family, those with a version that the catalog lacks included. */
export function toolsOf(subject: Subject, family: string): readonly Tool[] {
  return byFamily(subject).get(family) ?? [];
}

/** A tool of the family is on some path beside `when`. A type that we cannot place may be a slip for one. */
export function mayHave(subject: Subject, family: string, when: Guard): boolean {
  return [family, UNKNOWN_FAMILY].some((name) => toolsOf(subject, name).some((tool) => compatible(tool.when, when)));
}

/** A built-in tool counts under its fixed name, since another is `wrong-tool-name`'s finding. */
export const toolsByName: (subject: Subject) => ReadonlyMap<string, readonly Tool[]> = perRequest(({ request }) => {
  const groups = new Map<string, Tool[]>();
  for (const tool of request.entries) {
    const name = tool.spec?.name ?? tool.name;
    if (name !== undefined) addTo(groups, name, tool);
  }
  return groups;
});

/** A continued thread keeps the tools of the request that created it. */
function mayContinueThread({ body }: Request): boolean {
  return (
    body.fields.has("thread") &&
    optionsOf(get(body, "thread")).some(({ value }) => !isMissing(value) && textOf(get(value, "type")) !== "create")
  );
}
