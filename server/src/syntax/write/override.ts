/** Makes changes of a named value at one use of its name: `[...BETAS, "new"]`, `{**TOOL, "key": 1}`, or the new value. */
import { type Span, textAt } from "../../values/source";
import type { Change } from "../../values/value";
import type { Expression } from "../program";
import { print, printField, styleAt } from "./print";

/** Undefined where the changes take something away, or the name stands where no other expression can. */
export function overriding(use: Span, around: Expression, changes: readonly Change[]): Change | undefined {
  const isValue =
    around.kind === "object" || around.kind === "list" || around.kind === "assign" || around.kind === "call";
  const text = isValue && use.file.language !== "shell" ? changedCopy(use, changes) : undefined;
  if (text === undefined) return undefined;
  const isShorthand = around.kind === "object" && around.fields.some(({ key }) => key?.at.start === use.start);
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
  const entries = (spread: string): string => [spread + textAt(use), ...new Set(added)].join(", ");
  return first?.op === "add"
    ? `[${entries(isPython ? "*" : "...")}]`
    : `{${style.padding}${entries(isPython ? "**" : "...")}${style.padding}}`;
}
