/** A request's messages in their order, grouped into the exchanges in which calls and results must pair. */
import { optionsOf } from "../values/choice";
import { conjoin, type Guard, implies } from "../values/guard";
import { get, membersOf, proven, textOf } from "../values/read";
import { type Definite, type Item, type ListValue, unknown, type Value } from "../values/value";
import { perRequest, type Subject } from "./context";
import type { Request } from "./request";

interface Entry {
  readonly value: Definite;
  readonly item?: Item;
  /** Its place in its list, where that is certain. */
  readonly index?: number;
  readonly when: Guard;
  /** It is there whenever the history is. */
  readonly isCertain: boolean;
}

export interface Message extends Entry {
  /** Undefined for what may be any message, or any number of them. */
  readonly role?: string;
  readonly parts: readonly Part[];
}

/** A content block, or the text that a message has in place of blocks. */
export interface Part extends Entry {
  /** Undefined for what may be any block, or any number of them. */
  readonly type?: string;
  /** Of the call that it is or answers. */
  readonly id?: string;
  readonly message: Message;
}

/** A turn of Claude's and what follows it. Consecutive messages of one role count as one turn. */
export interface Exchange {
  readonly messages: readonly Message[];
  readonly parts: readonly Part[];
  readonly calls: readonly Part[];
  readonly results: readonly Part[];
  /** It may hold a call, or a result, whose id is not in sight. */
  readonly hidesCalls: boolean;
  readonly hidesResults: boolean;
}

export interface History {
  readonly list: ListValue;
  readonly when: Guard;
  readonly exchanges: readonly Exchange[];
}

const WIRE_FORMAT: readonly Request["via"][] = ["sdk", "http", "json", "aws"];

/** One for each list that `messages` provably is. */
export const historiesOf: (subject: Subject) => readonly History[] = perRequest(({ request }) => {
  if (!WIRE_FORMAT.includes(request.via) || request.endpoint === "converse") return [];
  return proven("list", get(request.body, "messages")).map(({ value: list, when }) => {
    const messages = entriesOf(list, when, when).map((entry) => readMessage(entry, when));
    // The API drops all that comes before a compaction block.
    const start = messages.findLastIndex(({ parts }) => parts.some(({ type }) => type === "compaction"));
    return { list, when, exchanges: groupExchanges(messages.slice(Math.max(start, 0))) };
  });
});

/** Such as `messages[2].content[0]`, as far as the positions are certain. */
export function pathOf(entry: Message | Part): string | undefined {
  if (!("message" in entry)) return entry.index === undefined ? undefined : `messages[${entry.index}]`;
  const message = pathOf(entry.message);
  return message && entry.index !== undefined ? `${message}.content[${entry.index}]` : message;
}

/** A saved transcript may end anywhere, and may be in another vendor's format. */
export function isTranscript({ via, body, endpoint }: Request): boolean {
  return via === "json" && endpoint === "messages" && !body.fields.has("max_tokens");
}

/** Claude's server calls in this exchange that have no result yet. */
export function openServerCalls({ parts, hidesCalls }: Exchange): Part[] {
  const answered = new Set(parts.map(({ value }) => textOf(get(value, "tool_use_id"))));
  const isOpen = ({ type, id, isCertain }: Part): boolean =>
    type === "server_tool_use" && isCertain && id !== undefined && !answered.has(id);
  return hidesCalls ? [] : parts.filter(isOpen);
}

function entriesOf(list: Value, when: Guard, base: Guard): Entry[] {
  let isCounted = list.kind === "list";
  const entries = membersOf(list).members.flatMap((member, index): Entry[] => {
    const both = conjoin(when, member.when);
    isCounted &&= member.when.length === 0;
    if (!both) return [];
    return [{ ...member, when: both, index: isCounted ? index : undefined, isCertain: implies(base, both) }];
  });
  const hasMore = optionsOf(list).some(({ value }) => value.kind !== "list" || value.open);
  return hasMore ? [...entries, { value: unknown(list.at), when, isCertain: false }] : entries;
}

function readMessage(entry: Entry, base: Guard): Message {
  const parts: Part[] = [];
  const message = { ...entry, role: textOf(get(entry.value, "role")), parts };
  const content = get(entry.value, "content");
  if (content.kind === "string" || (content.kind === "unknown" && content.partial)) {
    parts.push({ value: content, when: entry.when, isCertain: entry.isCertain, type: "text", message });
    return message;
  }
  for (const block of entriesOf(content, entry.when, base)) {
    const type = textOf(get(block.value, "type"));
    parts.push({
      ...block,
      type,
      id: textOf(get(block.value, type === "tool_result" ? "tool_use_id" : "id")),
      message,
    });
  }
  return message;
}

function groupExchanges(messages: readonly Message[]): Exchange[] {
  const groups: Message[][] = [];
  for (const message of messages) {
    const group = groups.at(-1);
    const before = group?.at(-1);
    const isAnswered = before?.isCertain && before.role !== undefined && before.role !== "assistant";
    if (group && !(isAnswered && message.isCertain && message.role === "assistant")) group.push(message);
    else groups.push([message]);
  }
  return groups.map(readExchange);
}

function readExchange(messages: readonly Message[]): Exchange {
  const parts = messages.flatMap((message) => message.parts);
  // What comes before the first call cannot answer it.
  const answering = parts.slice(
    Math.max(
      parts.findIndex(({ type }) => type === "tool_use"),
      0,
    ),
  );
  const hides = (among: readonly Part[], wanted: string, otherRole: string): boolean =>
    among.some(({ type, id, message }) => (type === wanted ? !id : !type && message.role !== otherRole));
  return {
    messages,
    parts,
    calls: parts.filter(({ type }) => type === "tool_use"),
    results: parts.filter(({ type }) => type === "tool_result"),
    hidesCalls: hides(parts, "tool_use", "user"),
    hidesResults: hides(answering, "tool_result", "assistant"),
  };
}
