/** Which written value a change alters, so that its other readers can be looked for. */
import { locate, type Span } from "../../values/source";
import type { Change, StringValue } from "../../values/value";
import { differenceBetween } from "../difference";
import { piecesOf } from "../strings";

export interface Subject {
  /** A literal, a call's arguments or a name, in the code itself and not in JSON within it. */
  readonly at: Span;
  /** The keys that change in an object. Absent where a list's members change, or the value as a whole. */
  readonly keys?: readonly string[];
  readonly isWhole: boolean;
}

/** The same changes in terms of what is written: those of a built object become those of its builder's arguments. */
export function asWritten(changes: readonly Change[]): Change[] | undefined {
  const written = changes.map((change) => {
    if (change.op !== "set" && change.op !== "unset") return [change];
    const { object, key } = change;
    const value = change.op === "set" ? change.value : undefined;
    if (object.rewrite) {
      const rewritten = object.rewrite(key, value);
      return rewritten && asWritten(rewritten);
    }
    const field = object.fields.get(key);
    if (value === undefined) return field ? [change] : [];
    if (field?.value.kind === "string" && value === field.value.value) return [];
    const isInPlace = field && (!field.entry || (field.value.kind === "string" && typeof value === "string"));
    return isInPlace ? [{ op: "replace", target: field.value, value } as const] : [change];
  });
  return written.every((one) => one !== undefined) ? written.flat() : undefined;
}

/** For a change from `asWritten`. Undefined where nothing is written that it could change. */
export function subjectOf(change: Change): Subject | undefined {
  const subject = innermostSubject(change);
  let at = subject?.at;
  while (at?.file.pieces && at.file.language === "json") at = locate(at.file.pieces, at.start, at.start + 1)?.at;
  return subject && at && (at === subject.at ? subject : { at, isWhole: true });
}

function innermostSubject(change: Change): Subject | undefined {
  if (change.op === "respell") return { at: change.at, isWhole: true };
  if (change.op === "replace") {
    const { target, value } = change;
    return { at: target.kind === "string" ? changedPart(target, String(value)) : target.at, isWhole: true };
  }
  if (change.op === "add" || change.op === "remove") {
    const layout = change.op === "add" ? change.list.layout : change.item.entry?.layout;
    return layout && { at: layout.at, isWhole: false };
  }
  const layout = change.object.fields.get(change.key)?.entry?.layout ?? change.object.layout;
  const keys = change.op === "rename" ? [change.key, change.to] : [change.key];
  return layout && { at: layout.at, keys, isWhole: false };
}

function changedPart(target: StringValue, value: string): Span {
  const { start, oldEnd } = differenceBetween(target.value, value);
  return (target.pieces && locate(piecesOf(target), start, oldEnd)?.at) ?? target.at;
}
