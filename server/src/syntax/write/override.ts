/** Makes changes of a named value at one use of its name: `[...BETAS, "new"]`, `{**TOOL, "key": 1}`, or the new value. */
import { type Span, textAt } from "../../values/source";
import type { Change, Entry } from "../../values/value";
import { print, printField, styleAt } from "./print";

/** `use` is the name or call that gives the value. Undefined where the changes take something away. */
export function overriding(use: Span, entry: Entry | undefined, changes: readonly Change[]): Change | undefined {
  const text = /^(?:python|typescript|tsx)$/.test(use.file.language) ? changedCopy(use, changes) : undefined;
  if (text === undefined) return undefined;
  const isShorthand = entry?.layout.style === "object" && entry.at.start === use.start && entry.at.end === use.end;
  return { op: "respell", at: use, name: isShorthand ? `${textAt(use)}: ${text}` : text };
}

function changedCopy(use: Span, changes: readonly Change[]): string | undefined {
  const style = styleAt(use);
  const isPython = style.dialect === "python";
  const [first] = changes;
  if (first?.op === "replace") {
    const isWhole = first.target.kind !== "string" || !first.target.pieces;
    const isScalar = first.target.kind !== "list" && first.target.kind !== "object";
    return isWhole && isScalar && changes.length === 1 ? print(first.value, style) : undefined;
  }
  const added = changes.flatMap((change) => {
    if (change.op === "add") return [print(change.value, style)];
    return change.op === "set" ? [printField(change.key, change.value, "object", style)] : [];
  });
  if (added.length < changes.length) return undefined;
  const entries = (spread: string): string =>
    (first?.op === "add" && first.before === 0
      ? [...new Set(added), spread + textAt(use)]
      : [spread + textAt(use), ...new Set(added)]
    ).join(", ");
  return first?.op === "add"
    ? `[${entries(isPython ? "*" : "...")}]`
    : `{${style.padding}${entries(isPython ? "**" : "...")}${style.padding}}`;
}
