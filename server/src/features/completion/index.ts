import { type Analysis, mayConcernClaude } from "../../analysis/analyze";
import type { Project } from "../../analysis/project";
import { styleAt } from "../../syntax/write/print";
import type { TextEdit } from "../../values/source";
import type { Point } from "../cursor";
import type { Completion } from "./item";
import { type Slot, slotAt } from "./slots";
import { toolSnippets, typeCompletions } from "./tools";
import { beginsEntry, lacksComma, leadOf, repairsOf, type Typing, typingAt } from "./typing";
import { betaCompletions, exampleItems, keyCompletions, modelCompletions, valueCompletions } from "./values";
import { byWording } from "./wording";

export { type Completion, PLACEHOLDER } from "./item";

/** What stands before a value that is always a string. */
const BEFORE_STRING =
  /\b(?:(?:type|model)\\?["']?\s*[:=]|(?:allowed_callers|betas)\\?["']?\s*[:=]\s*\[(?:[^\]]*,)?)\s*$/;

/** Each repair costs an analysis, so code that is broken far from any word of a request gets none. */
const NEAR_REQUEST = /tool|type|model|beta|input_|description/i;

/** In the order in which to show them. */
export function completionsAt(project: Project, analysis: Analysis, point: Point): Completion[] {
  const { language } = point.file;
  if (language === "markdown" || language === "notebook" || !mayConcernClaude(analysis.document)) return [];
  const typing = typingAt(point);
  if (typing.isInComment) return [];
  if (lacksQuotes(typing)) return asIfQuoted(project, analysis, typing);
  const found = findSlot(project, analysis, typing);
  const items = found
    ? completionsFor(project, found.analysis, typing, found.slot)
    : byWording(project, analysis, typing);
  const { file, previousEnd } = typing;
  const comma: TextEdit[] =
    found && lacksComma(typing) ? [{ file, start: previousEnd, end: previousEnd, text: "," }] : [];
  return items.map((item) => ({ ...item, furtherEdits: comma.concat(usableEdits(item, found?.repair)) }));
}

function lacksQuotes(typing: Typing): boolean {
  const { file, quote, start, end, closers } = typing;
  if (quote || /["'`]/.test(file.text.charAt(end))) return false;
  const isPythonKey = file.language === "python" && start < end && closers[0] === "}" && beginsEntry(typing);
  return isPythonKey ? NEAR_REQUEST.test(leadOf(typing)) : BEFORE_STRING.test(leadOf(typing));
}

/** What would be offered with quotes around the word, each item bringing those quotes. */
function asIfQuoted(project: Project, analysis: Analysis, typing: Typing): Completion[] {
  const { file, offset, start, end } = typing;
  const inShell = /\\"[^"]*$/.test(leadOf(typing)) ? '\\"' : '"';
  const quote = file.language === "shell" ? inShell : styleAt(typing).quote;
  const quoting = { file, start, end, text: quote + file.text.slice(start, end) + quote };
  const edited = project.withoutReplies.edited([quoting]);
  const after = edited.withReach("file").analyze(analysis.document.path);
  const quoted = after?.document.cells?.find(({ path }) => path === file.path) ?? after?.document;
  const point = quoted && { file: quoted, offset: offset + quote.length };
  if (!after || !point || !typingAt(point).quote) return [];
  const shift = 2 * quote.length;
  return completionsAt(edited, after, point).map(({ edit, furtherEdits, ...item }) => ({
    ...item,
    filterText: undefined,
    edit: {
      ...quoting,
      text: point.file.text.slice(start, edit.start) + edit.text + point.file.text.slice(edit.end, end + shift),
    },
    furtherEdits: furtherEdits?.map((other) =>
      other.start > start ? { ...other, file, start: other.start - shift, end: other.end - shift } : { ...other, file },
    ),
  }));
}

interface Found {
  readonly analysis: Analysis;
  readonly slot: Slot;
  /** What was inserted to make the text parse. */
  readonly repair?: TextEdit;
}

function findSlot(project: Project, analysis: Analysis, typing: Typing): Found | undefined {
  const { file, quote, isClosed, previousEnd } = typing;
  const beginsValue = file.text[previousEnd - 1] === ":";
  if (!quote && !beginsValue && !beginsEntry(typing)) return undefined;
  const isWhole = quote === undefined || isClosed;
  const slot = isWhole ? slotAt(analysis, typing) : undefined;
  let best: Found | undefined = slot && { analysis, slot };
  const lead = leadOf(typing);
  // Errors in JSON inside a script are not the script's, and to Python a first key alone is a set.
  const hidesErrors = file.language === "shell" || (file.language === "python" && /\{\s*["']$/.test(lead));
  const mayBeBroken = analysis.syntaxErrors.length > 0 || !isWhole || (hidesErrors && !slot);
  if (!mayBeBroken || !(file.language === "json" || NEAR_REQUEST.test(lead))) return best;
  for (const repair of repairsOf(typing)) {
    const repaired = project.withoutReplies.edited([repair]).withReach("file").analyze(analysis.document.path);
    if (!repaired) continue;
    const found = slotAt(repaired, typing);
    if (found && (!best || repaired.syntaxErrors.length < best.analysis.syntaxErrors.length))
      best = { analysis: repaired, slot: found, repair };
    if (repaired.syntaxErrors.length === 0 && (found || !hidesErrors)) break;
  }
  return best;
}

function completionsFor(project: Project, analysis: Analysis, typing: Typing, slot: Slot): Completion[] {
  switch (slot.kind) {
    case "type":
      return typeCompletions(project, analysis, typing, slot.request, slot.tool);
    case "tool":
      return toolSnippets(project, analysis, typing, slot.request, slot.list);
    case "key":
      return keyCompletions(analysis, typing, slot.tool);
    case "value":
      return valueCompletions(analysis, typing, slot.request, slot.tool, slot.key);
    case "example":
      return exampleItems(typing, slot.tool, slot.part, slot.key);
    case "beta":
      return betaCompletions(analysis, typing, slot.request);
    case "model":
      return modelCompletions(analysis, typing, slot.request);
  }
}

/** Further edits go in the same file, apart from the main one. Those made on repaired text are moved back. */
function usableEdits({ edit, furtherEdits = [] }: Completion, repair: TextEdit | undefined): TextEdit[] {
  const moved = furtherEdits.map((other) => {
    if (!repair || other.end < repair.start) return other;
    const shift = repair.text.length;
    const isAfter = repair.start === repair.end && other.start >= repair.start + shift;
    return isAfter ? { ...other, start: other.start - shift, end: other.end - shift } : undefined;
  });
  const isUsable = (other: TextEdit | undefined): other is TextEdit =>
    other?.file.path === edit.file.path && (other.end < edit.start || other.start >= edit.end);
  return moved.every(isUsable) ? moved.map(({ start, end, text }) => ({ file: edit.file, start, end, text })) : [];
}
