import { outermost, type Span } from "../values/source";
import { printable } from "./terminal";

/** The first line of a span, printable and cut down to what fits a terminal. */
export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
  /** The text around it, without its spaces. */
  readonly surroundings: string;
}

const MAX_BEFORE = 60;
const MAX_MARKED = 60;
/** Leaves room for some text after the longest of both. */
const MAX_LENGTH = 130;
const SURROUNDING_LENGTH = 120;

export function excerptOf(span: Span): Excerpt {
  const { file, start, end } = outermost(span);
  // One character more than fits shows whether the line goes on.
  const before = /[^\r\n]*$/.exec(file.text.slice(Math.max(start - MAX_BEFORE - 1, 0), start))?.[0] ?? "";
  const rest = /^[^\r\n]*/.exec(file.text.slice(start, start + MAX_LENGTH + 1))?.[0] ?? "";
  const marked = whole(rest.slice(0, Math.min(end - start, MAX_MARKED)));
  const after = rest.slice(marked.length);
  const room = MAX_LENGTH - before.length - marked.length;
  return {
    before: printable(before.length > MAX_BEFORE ? `…${whole(before.slice(1))}` : before),
    marked: printable(marked),
    after: printable(after.length > room ? `${whole(after.slice(0, room))}…` : after),
    surroundings: file.text
      .slice(Math.max(start - SURROUNDING_LENGTH, 0), start + SURROUNDING_LENGTH)
      .replace(/\s+/g, ""),
  };
}

/** Drops the half of a character that a cut has left at either end. */
function whole(text: string): string {
  return text.replace(/^\p{Cs}|\p{Cs}$/gu, "");
}
