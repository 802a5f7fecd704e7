import type { Entry } from "../values/value";
import type { Tool } from "./request";

/** The entry of a list that calls a helper for this tool alone. A loop's one entry gives several of `tools`. */
export function ownEntryOf({ item: { entry }, object, name }: Tool, tools: readonly Tool[]): Entry | undefined {
  const isLiteral = entry?.valueAt.file === object.at.file && entry.valueAt.start === object.at.start;
  const isOwn = tools.every((other) => other.item.entry !== entry || other.name === name);
  return isOwn && !isLiteral ? entry : undefined;
}
