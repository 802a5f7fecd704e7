/** The `cache_control` markers of a request. */

import type { Guard } from "../values/guard";
import { get, keyAt, membersOf, proven } from "../values/read";
import type { Span } from "../values/source";
import type { ObjectValue } from "../values/value";
import { perRequest, type Subject } from "./context";
import { conversationOf } from "./conversation";
import type { Tool } from "./request";

export interface Marker {
  readonly at: Span;
  readonly object: ObjectValue;
  /** The tool, block or body that carries it. */
  readonly holder: ObjectValue;
  readonly when: Guard;
  readonly tool?: Tool;
}

/** In the order of the prompt: tools, system, messages, and last the request's own. */
export const markersOf: (subject: Subject) => readonly Marker[] = perRequest((subject) => {
  const { tools, body, exact } = subject.request;
  const markers: Marker[] = [];
  function read(holder: ObjectValue, given: Guard, tool?: Tool): void {
    if (!holder.fields.has("cache_control")) return;
    for (const { value: object, when } of proven("object", get(holder, "cache_control"), given))
      markers.push({ at: keyAt(holder, "cache_control"), object, holder, when, tool });
  }

  for (const tool of tools) read(tool.object, tool.when, tool);
  if (!exact) return markers;
  for (const { value, when } of membersOf(get(body, "system")).members) if (value.kind === "object") read(value, when);
  for (const { type, object, when } of conversationOf(subject).blocks) {
    read(object, when);
    if (type !== "tool_addition" || object.fields.has("cache_control")) continue;
    for (const definition of proven("object", get(object, "tool", "definition"), when))
      read(definition.value, definition.when);
  }
  read(body, []);
  return markers;
});
