/** The changes that take blocks out of a history and put them in. */
import type { Exchange, History, Part } from "../../requests/history";
import { get } from "../../values/read";
import { type Change, Verbatim, type Written } from "../../values/value";

/** A message cannot be empty, so it goes with its only block. */
export function removePart({ item, message }: Part): Change {
  return { op: "remove", item: (message.parts.length === 1 ? message.item : item) ?? {} };
}

/** Puts results where the API looks for them: in the message after the calls, ahead of all other content. */
export function addResults({ list }: History, { messages }: Exchange, results: readonly Written[]): Change[] {
  const next = messages.find(({ role }) => role !== "assistant");
  const content = next?.role === "user" ? get(next.value, "content") : undefined;
  if (content?.kind === "list") {
    const before = next?.parts.find(({ type }) => type !== "tool_result")?.index;
    return results.map((value) => ({ op: "add", list: content, value, before }));
  }
  if (content?.kind === "string")
    return [{ op: "replace", target: content, value: [...results, { type: "text", text: new Verbatim(content.at) }] }];
  const entry = next?.item?.entry;
  const before = entry?.layout.entries.indexOf(entry.at);
  const isPlaced = next ? entry?.layout === list.layout : messages.at(-1)?.item?.entry?.layout === list.layout;
  return [{ op: "add", list: isPlaced ? list : {}, value: { role: "user", content: results }, before }];
}
