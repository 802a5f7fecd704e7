/** Tools that a library declares, which are checked on their own unless a request is seen to send them. */
import { optionsOf } from "../values/choice";
import { groupBy } from "../values/group";
import { ALWAYS, type Guard } from "../values/guard";
import { get, membersOf, textOf } from "../values/read";
import { type Span, spanKey } from "../values/source";
import { type Item, impliedObject, type Value } from "../values/value";
import type { Draft } from "./build";
import type { Audience, LibraryFault } from "./request";

export interface Declaration {
  readonly audience: Audience;
  /** A tool in the shape of the wire, or a list of them. */
  readonly tools: Value;
  /** Declarations with the same server form one list, whose tokens are counted. */
  readonly server?: Value;
  readonly faults?: readonly LibraryFault[];
}

export function standaloneDraft(at: Span, path: Guard, { audience, tools, server, faults }: Declaration): Draft {
  const isList = optionsOf(tools).some(({ value }) => value.kind === "list");
  const items = [{ value: tools, when: server ? path : ALWAYS }];
  const list: Value = isList ? tools : { kind: "list", at, items, open: false };
  const body = impliedObject(at, { tools: list });
  return { at, via: "none", form: "built", body, path: server ? ALWAYS : path, audience, server, faults };
}

/**
 * Leaves one draft for each server, and none for a tool that a request sends. `isClaudeInUse` decides on the tools of
 * vendor-neutral libraries.
 */
export function gatherStandalone(drafts: readonly Draft[], isClaudeInUse: () => boolean): Draft[] {
  const requests = drafts.filter(({ audience }) => !audience);
  if (requests.length === drafts.length) return requests;
  const sending = requests.filter(({ via, isTentative, isGateway }) => via !== "none" && !isTentative && !isGateway);
  const served = drafts.filter(({ server }) => server);
  const servers = withoutRepeats([...groupBy(served, ({ server }) => server).values()].map(mergeServer));
  const holders = [...sending.map(({ body }) => body), ...requests.flatMap(({ covers }) => covers ?? [])];
  // A tool of the AI SDK has no name until it is put in a set.
  const identities = (bodies: readonly Value[]): Set<string> =>
    new Set(bodies.flatMap((body) => [true, false].flatMap((named) => identitiesIn(get(body, "tools"), named))));
  const [sent, listed] = [identities(holders), identities(servers.map(({ body }) => body))];
  const lone = drafts.filter(({ audience, server }) => audience && !server).flatMap((one) => unless(one, sent, listed));
  const isWanted = ({ audience }: Draft): boolean => audience !== "any-model" || sending.length > 0 || isClaudeInUse();
  return [...requests, ...[...servers, ...lone].filter(isWanted)];
}

function mergeServer(drafts: readonly Draft[]): Draft {
  const first = drafts[0] as Draft;
  const lists = drafts.map(({ body }) => membersOf(get(body, "tools")));
  // A function that registers tools on a server around it is read where it is called, and again on its own.
  const byIdentity = groupBy(
    lists.flatMap(({ members }) => members),
    (member) => identityOf(member.value) ?? member,
  );
  const items = [...byIdentity.values()].flatMap((repeats) =>
    repeats.slice(0, 1).map(({ value, when, item }): Item => ({ ...item, value, when })),
  );
  const at = first.server?.at.file === first.at.file ? first.server.at : first.at;
  const tools: Value = { kind: "list", at, items, open: lists.some(({ closed }) => !closed) };
  return { ...first, at, body: impliedObject(at, { tools }), faults: drafts.flatMap(({ faults }) => faults ?? []) };
}

/** A function that registers tools is read where it is called and again on its own, with a server that stands in. */
function withoutRepeats(servers: readonly Draft[]): Draft[] {
  const lists = servers.map(({ body }) => {
    const tools = get(body, "tools");
    const own = identitiesIn(tools);
    // On its own, the function may not know the names that its caller makes it give.
    return { own, covered: new Set([...own, ...identitiesIn(tools, false)]) };
  });
  const isWithin = (inner: number, outer: number): boolean => {
    const own = lists[inner]?.own ?? [];
    return own.length > 0 && own.every((identity) => lists[outer]?.covered.has(identity));
  };
  return servers.filter(
    (_, index) => !lists.some((_, other) => isWithin(index, other) && (other < index || !isWithin(other, index))),
  );
}

/** Of a tool that a request sends or a server lists, only what its library has against it is left. */
function unless(draft: Draft, sent: ReadonlySet<string>, listed: ReadonlySet<string>): Draft[] {
  const own = identitiesIn(get(draft.body, "tools"));
  const isSent = own.some((identity) => sent.has(identity));
  if (!isSent && !own.some((identity) => listed.has(identity))) return [draft];
  // What a vendor-neutral library throws on concerns us only in a request to Claude, which then has it too.
  if (!draft.faults?.length || draft.audience === "any-model") return [];
  return [{ ...draft, body: impliedObject(draft.at, {}), audience: isSent ? undefined : draft.audience }];
}

/** A tool is known by where it is defined. One place may define a tool for each row of a table, so the name counts too. */
function identityOf(tool: Value, isNameRead = true): string | undefined {
  if (tool.kind !== "object") return undefined;
  return `${spanKey(tool.at)} ${(isNameRead && textOf(get(tool, "name"))) || ""}`;
}

function identitiesIn(list: Value, isNameRead = true): string[] {
  return membersOf(list).members.flatMap(({ value }) => identityOf(value, isNameRead) ?? []);
}
