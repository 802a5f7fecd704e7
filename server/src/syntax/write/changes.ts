/** Turns what a fix wants changed into text edits. */

import { optionsOf } from "../../values/choice";
import { derivationOf } from "../../values/derivation";
import { getOrAdd, getOrCompute } from "../../values/memo";
import { locate, type Piece, type Region, type Span, type TextEdit, textAt } from "../../values/source";
import {
  type Change,
  type Entry,
  HOLE,
  type Layout,
  type ObjectValue,
  type StringValue,
  type Value,
  type Written,
} from "../../values/value";
import { differenceBetween } from "../difference";
import { piecesOf } from "../strings";
import { keepingCommentsWithin } from "./comments";
import { type EntryChanges, editEntries, entryStyle } from "./entries";
import { COPY_MARK, indentationAt, print, printField, printKey, styleAt } from "./print";

const WRITTEN_KEY = /^["']?([\w$.-]+)["']?\s*(?:[:=]|$)/;
const pinningLayouts = new WeakMap<Layout, boolean>();
const MAX_ANNOTATION = 120;
const LITERAL_TYPE = /(?:: *|Literal\[)["']([\w.:@-]+)["']\]* *=\s*["']$/d;

/** The edits for all of the changes, in the files that a person edits. Undefined if any of them cannot be written. */
export function editsFor(changes: readonly Change[]): TextEdit[] | undefined {
  if (changes.length === 0) return [];
  const plan = new Plan();
  if (!changes.every((change) => plan.add(change))) return undefined;
  const edits = plan.edits().map(intoOutermostFile);
  if (!edits.every((edit) => edit !== undefined) || edits.some(({ text }) => text.includes(HOLE))) return undefined;
  if (edits.some(({ file }) => file.language === "yaml")) return undefined;
  const distinct = edits.toSorted(compareEdits).filter((edit, index, all) => !sameEdit(edit, all[index - 1]));
  const overlap = distinct.some((edit, index) => {
    const previous = distinct[index - 1];
    return previous?.file.path === edit.file.path && previous.end > edit.start;
  });
  return overlap ? undefined : distinct;
}

export function compareEdits(one: TextEdit, other: TextEdit): number {
  if (one.file.path !== other.file.path) return one.file.path < other.file.path ? -1 : 1;
  return one.start - other.start || one.end - other.end;
}

export function sameEdit(one: TextEdit, other: TextEdit | undefined): boolean {
  return (
    one.file.path === other?.file.path && one.start === other.start && one.end === other.end && one.text === other.text
  );
}

/** Applies edits of one file that do not overlap. */
export function applyEdits(text: string, edits: readonly TextEdit[]): string {
  let result = "";
  let copied = 0;
  for (const edit of edits.toSorted(compareEdits)) {
    result += text.slice(copied, edit.start) + edit.text;
    copied = edit.end;
  }
  return result + text.slice(copied);
}

class Plan {
  private readonly replacements: TextEdit[] = [];
  private readonly layouts = new Map<Layout, EntryChanges & { readonly added: Set<string> }>();

  edits(): TextEdit[] {
    return [...this.replacements, ...[...this.layouts].flatMap(([layout, changes]) => editEntries(layout, changes))];
  }

  add(change: Change): boolean {
    switch (change.op) {
      case "replace":
        return this.replace(change.target, change.value);
      case "set":
        return change.object.rewrite
          ? this.addAll(change.object.rewrite(change.key, change.value))
          : this.set(change.object, change.key, change.value);
      case "unset":
        if (change.object.rewrite) return this.addAll(change.object.rewrite(change.key, undefined));
        return !change.object.fields.has(change.key) || this.remove(change.object.fields.get(change.key)?.entry);
      case "rename":
        return !change.object.rewrite && this.rename(change.object, change.key, change.to);
      case "add":
        return this.insert(change.list.layout, undefined, change.value, change.before);
      case "remove":
        return this.remove(change.item.entry);
      case "respell":
        return this.write(change.at, change.name);
    }
  }

  private addAll(changes: readonly Change[] | undefined): boolean {
    return changes?.every((change) => this.add(change)) ?? false;
  }

  private write(at: Span, text: string): true {
    this.replacements.push({ file: at.file, start: at.start, end: at.end, text });
    return true;
  }

  private writeValue({ file, start, end }: Span, text: string): true {
    this.replacements.push(keepingCommentsWithin({ file, start, end, text }));
    return true;
  }

  private replace(target: Value, value: Written): boolean {
    if (derivationOf(target.at)) return false;
    if (target.kind === "string" && typeof value === "string") return this.replaceString(target, value);
    if (target.kind === "choice" || target.kind === "unknown" || target.kind === "absent") return false;
    const isLiteral = target.kind === "list" || target.kind === "object" ? target.layout?.at : target.at;
    if (!isLiteral || (target.kind === "string" && target.pieces)) return false;
    const style = styleAt(target.at);
    const written = textAt(target.at);
    const line = indentationAt(target.at.file.text, target.at.start);
    const inner = /\n([ \t]*)/.exec(written)?.[1];
    const indent = inner === undefined ? undefined : { line, step: inner.slice(line.length) || "  " };
    return this.writeValue(target.at, print(value, { ...style, indent }, /^[[{][ \t]*\r?\n/.test(written)));
  }

  /** Edits between the quotes. Of a string put together from several literals, only the part that differs. */
  private replaceString(target: StringValue, value: string): boolean {
    const old = target.value;
    if (old === value) return true;
    const { start: head, oldEnd } = differenceBetween(old, value);
    const tail = old.length - oldEnd;
    const pieces = piecesOf(target);
    for (const [before, after] of [
      [0, 0],
      [head, tail],
    ] as const) {
      const place = locate(pieces, before, old.length - after);
      const text = place?.region?.encode(value.slice(before, value.length - after));
      if (!place || text === undefined) continue;
      const annotation = literalTypeBefore(place.at);
      if (annotation) this.write(annotation, text);
      return this.write(place.at, text);
    }
    return false;
  }

  private set(object: ObjectValue, key: string, value: Written): boolean {
    const field = object.fields.get(key);
    // A key that is written may still be absent for this caller, and is not written twice.
    if (!field) return !writesKey(object.layout, key) && this.insert(object.layout, key, value);
    if (field.value.kind === "string" && typeof value === "string") return this.replaceString(field.value, value);
    // Overwriting an expression would throw away the user's logic.
    if (optionsOf(field.value).length > 1 || field.value.kind === "unknown") return false;
    const { entry } = field;
    if (!entry) return this.replace(field.value, value);
    const style = entryStyle(entry.layout);
    return isShorthand(entry)
      ? this.write(entry.at, printField(key, value, entry.layout.style, style))
      : this.writeValue(entry.valueAt, print(value, style));
  }

  private rename(object: ObjectValue, key: string, to: string): boolean {
    const field = object.fields.get(key);
    if (!field?.entry) return false;
    const { layout } = field.entry;
    const style = styleAt(layout.at);
    const quoteKeys = /^["']/.test(textAt(field.keyAt));
    const printed = printKey(to, layout.style, { ...style, quoteKeys });
    return this.write(field.keyAt, isShorthand(field.entry) ? `${printed}: ${key}` : printed);
  }

  private insert(layout: Layout | undefined, key: string | undefined, value: Written, before?: number): boolean {
    if (!layout) return false;
    const changes = this.changesOf(layout);
    const printed: EntryChanges["additions"][number]["print"] = (style) => {
      if (layout.style === "words") return [value].flat().map(printWord).join(" ");
      const own = { ...style, pinsStrings: pinsStrings(layout) };
      return key === undefined ? print(value, own) : printField(key, value, layout.style, own);
    };
    // Requests that share a constant each ask for the same addition.
    const identity = printed(styleAt(layout.at));
    if (!changes.added.has(identity)) changes.additions.push({ before, print: printed });
    changes.added.add(identity);
    return true;
  }

  private remove(entry: Entry | undefined): boolean {
    if (entry) this.changesOf(entry.layout).removals.add(entry.at);
    return entry !== undefined;
  }

  private changesOf(layout: Layout): EntryChanges & { readonly added: Set<string> } {
    return getOrAdd(this.layouts, layout, () => ({ additions: [], removals: new Set(), added: new Set() }));
  }
}

/** A literal that has `as const` on a string has no declared type, so a new string needs the same. */
function pinsStrings(layout: Layout): boolean {
  return getOrCompute(pinningLayouts, layout, () => /["'] as const\b/.test(textAt(layout.at)));
}

function writesKey(layout: Layout | undefined, key: string): boolean {
  return layout?.entries.some((entry) => WRITTEN_KEY.exec(textAt(entry))?.[1] === key) ?? false;
}

function isShorthand(entry: Entry): boolean {
  return entry.at.start === entry.valueAt.start;
}

function printWord(word: unknown): string {
  const text = String(word);
  return /^[\w-]+$/.test(text) ? text : `"${text.replace(/["$`\\]/g, "\\$&")}"`;
}

function intoOutermostFile(edit: TextEdit): TextEdit | undefined {
  if (!edit.file.pieces) return edit;
  const place = locate(edit.file.pieces, edit.start, edit.end);
  const text = place?.region && encodeWithCopies(edit, edit.file.pieces, place.region);
  if (!place || text === undefined) return undefined;
  // A notebook has a string for each line, which goes with a line that is deleted.
  const endsLine = edit.text === "" && textAt(edit).endsWith("\n");
  const next = endsLine ? locate(edit.file.pieces, edit.end, edit.end + 1) : undefined;
  const end = next && next.region === place.region ? next.at.start : place.at.end;
  return intoOutermostFile({ ...place.at, end, text });
}

function encodeWithCopies({ text }: TextEdit, pieces: readonly Piece[], region: Region): string | undefined {
  const parts = text.split(COPY_MARK).map((part, index) => {
    if (index % 2 === 0) return region.encode(part);
    const [start = 0, end = 0] = part.split("-").map(Number);
    const copied = locate(pieces, start, end);
    return copied?.region === region ? textAt(copied.at) : undefined;
  });
  return parts.includes(undefined) ? undefined : parts.join("");
}

/** The same text in the type of the name that it is given to, as in `kind: Literal["a"] = "a"`. */
function literalTypeBefore(content: Span): Span | undefined {
  const from = Math.max(content.start - MAX_ANNOTATION, 0);
  const match = LITERAL_TYPE.exec(content.file.text.slice(from, content.start));
  const [start, end] = match?.indices?.[1] ?? [];
  if (start === undefined || end === undefined || match?.[1] !== textAt(content)) return undefined;
  return { file: content.file, start: from + start, end: from + end };
}
