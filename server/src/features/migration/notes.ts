/** What a migration has to tell, kept at its place through the edits that follow. */
import type { Project } from "../../analysis/project";
import { groupBy } from "../../values/group";
import { outermost, type Span, type TextEdit } from "../../values/source";

/** Each kind with the list that it belongs to, the most important first. */
const LIST_BY_KIND = {
  /** The API refuses the request, or probably does. */
  refusal: "todos",
  /** Code depends on what has changed. */
  reader: "todos",
  /** An id could not be changed. */
  id: "todos",
  /** An id is set outside the code. */
  setting: "todos",
  table: "todos",
  /** A change was made, and a person must judge its effect. */
  review: "todos",
  tier: "cautions",
  caution: "cautions",
  unseen: "unseen",
} as const;

export type NoteKind = keyof typeof LIST_BY_KIND;

export interface Anchored {
  readonly at: Span;
  /** The change that it follows from. It holds only while that change does. */
  readonly cause?: Span;
}

export interface Note extends Anchored {
  readonly kind: NoteKind;
  readonly message: string;
}

export interface NoteLists {
  /** What a person must still do. */
  readonly todos: Note[];
  /** What is worth checking, though nothing is known to fail. */
  readonly cautions: Note[];
  /** What the migration could not see into. */
  readonly unseen: Note[];
}

export function headedNotes({ todos, cautions, unseen }: NoteLists): [heading: string, notes: readonly Note[]][] {
  return [
    ["To do", todos],
    ["Worth checking", cautions],
    ["Not seen", unseen],
  ];
}

/** The items as they lie after these edits. */
export function following<Item extends Anchored>(items: readonly Item[], edits: readonly TextEdit[]): Item[] {
  const editsByPath = groupBy(edits, ({ file }) => file.path);
  const moved = (inner: Span): Span => {
    const span = outermost(inner);
    return shifted(span, editsByPath.get(span.file.path) ?? []);
  };
  return items.map((item) => ({ ...item, at: moved(item.at), cause: item.cause && moved(item.cause) }));
}

/** One of these edits, which take changes back, touches a line of the item's cause. */
export function isUndone({ cause }: Anchored, reversals: readonly TextEdit[]): boolean {
  return reversals.some(({ file: { path, text }, start, end }) => {
    const lineEnd = text.indexOf("\n", end);
    const isBefore = cause !== undefined && cause.end <= text.lastIndexOf("\n", start - 1);
    return cause?.file.path === path && !isBefore && (lineEnd < 0 || cause.start <= lineEnd);
  });
}

/** Each once, by importance and then in the order of files and text. */
export function listNotes(notes: readonly Note[], project: Project): NoteLists {
  const texts = new Map(project.changes().map(({ path, after }) => [path, after]));
  const placed = following(notes, []).map(({ at, kind, message }): Note => {
    const { path } = at.file;
    const text = texts.get(path) ?? project.document(path)?.text ?? at.file.text;
    return { at: text === at.file.text ? at : { ...at, file: { ...at.file, text } }, kind, message };
  });
  const kinds = Object.keys(LIST_BY_KIND);
  const sorted = placed.sort(
    (one, other) =>
      kinds.indexOf(one.kind) - kinds.indexOf(other.kind) ||
      one.at.file.path.localeCompare(other.at.file.path, "en") ||
      one.at.start - other.at.start,
  );
  const distinct = [...groupBy(sorted, ({ at, message }) => `${at.file.path}:${at.start} ${message}`).values()];
  const lists: NoteLists = { todos: [], cautions: [], unseen: [] };
  for (const [note] of distinct) if (note) lists[LIST_BY_KIND[note.kind]].push(note);
  return lists;
}

/** A span that an edit cuts into grows to take in the new text. */
function shifted({ file, start, end }: Span, edits: readonly TextEdit[]): Span {
  let [from, to] = [start, end];
  for (const edit of edits) {
    const growth = edit.text.length - (edit.end - edit.start);
    if (edit.end <= start) from += growth;
    else if (edit.start < start) from -= start - edit.start;
    if (edit.end <= start || edit.start < end) to += growth + Math.max(edit.end - end, 0);
  }
  return { file, start: from, end: Math.max(from, to) };
}
