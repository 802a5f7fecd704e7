/** Changes to a chain of zod calls. Each is undefined where the call is not written in the plain way. */
import { textAt } from "../../values/source";
import type { Change } from "../../values/value";
import type { Link } from "./types";

/** Replaces a method's call together with its dot, and with its line where nothing else is left on it. */
export function replaceMethod({ at, name }: Link, text: string): Change | undefined {
  const source = at.file.text;
  if (source[at.start - 1] !== "." || source[at.start - 2] === "?" || !source.startsWith(name, at.start))
    return undefined;
  const lineStart = source.lastIndexOf("\n", at.start);
  const isAlone = !text && !source.slice(lineStart, at.start - 1).trim() && /[\r\n]/.test(source[at.end] ?? "");
  const start = isAlone ? lineStart - Number(source[lineStart - 1] === "\r") : at.start - 1;
  return { op: "respell", at: { ...at, start }, name: text };
}

/** Replaces the `name` of `z.name(…)`, and the text `following` it. */
export function renameFunction({ at, name }: Link, text: string, following = ""): Change | undefined {
  const old = name + following;
  const start = at.start + textAt(at).indexOf(".") + 1;
  return start > at.start && at.file.text.startsWith(old, start)
    ? { op: "respell", at: { ...at, start, end: start + old.length }, name: text }
    : undefined;
}
