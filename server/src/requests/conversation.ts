/** The content blocks of a request's messages. */
import { conjoin, type Guard } from "../values/guard";
import { get, isMissing, membersOf, textOf } from "../values/read";
import type { ObjectValue, Value } from "../values/value";
import { perRequest, type Subject } from "./context";

export interface Block {
  readonly type: string | undefined;
  readonly object: ObjectValue;
  readonly when: Guard;
  readonly message: ObjectValue;
}

export interface Conversation {
  /** In the order of the prompt: what a tool result holds comes before the result itself. */
  readonly blocks: readonly Block[];
  /** No tool can be defined in it but those in sight. */
  readonly closed: boolean;
}

export const conversationOf: (subject: Subject) => Conversation = perRequest(({ request }) => {
  const messages = membersOf(get(request.body, "messages"));
  const blocks: Block[] = [];
  let { closed } = messages;

  function read(content: Value, given: Guard, message: ObjectValue): boolean {
    if (content.kind === "string") return true;
    const list = membersOf(content);
    let isRead = list.closed;
    for (const member of list.members) {
      const { value: object } = member;
      const when = conjoin(given, member.when);
      if (!when || object.kind !== "object") continue;
      const type = textOf(get(object, "type"));
      if (type === "tool_result") read(get(object, "content"), when, message);
      if (type === "tool_search_tool_result") read(get(object, "content", "tool_references"), when, message);
      blocks.push({ type, object, when, message });
      isRead &&= type !== undefined && !hidesDefinitions(type, object);
    }
    return isRead;
  }

  for (const { value, when } of messages.members) {
    if (value.kind !== "object") continue;
    const isRead = read(get(value, "content"), when, value);
    closed &&= isRead || textOf(get(value, "role")) === "user";
  }
  return { blocks, closed };
});

export function blocksOf(subject: Subject, ...types: readonly string[]): Block[] {
  return conversationOf(subject).blocks.filter(({ type }) => type !== undefined && types.includes(type));
}

export function toolChangesOf(subject: Subject): Block[] {
  return blocksOf(subject, "tool_addition", "tool_removal");
}

function hidesDefinitions(type: string, block: ObjectValue): boolean {
  if (type === "compaction") return !isMissing(get(block, "tool_changes"));
  const definition = get(block, "tool", "definition");
  const isReference = textOf(get(block, "tool", "type"))?.endsWith("_reference") ?? false;
  return type === "tool_addition" && !isReference && definition.kind !== "object";
}
