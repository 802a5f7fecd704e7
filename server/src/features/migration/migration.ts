/** The state of one migration: the project as edited so far, and what there is to tell of it. */
import type { Project } from "../../analysis/project";
import type { ModelMatch, ModelSpec } from "../../catalog/types";
import type { Span, TextEdit } from "../../values/source";
import { type Anchored, following, isUndone, type Note, type NoteKind } from "./notes";
import type { Survey } from "./survey";

export interface MigrationOptions {
  readonly target: ModelSpec;
  /** Only the ids of these models change. */
  readonly from?: readonly ModelSpec[];
  /** Configuration and `.env` files, which are searched for ids and never changed. */
  readonly settingsFiles?: readonly string[];
}

/** A word that belongs to what the change at `at` has left behind, with what to say where these files still use it. */
export interface Outdated extends Anchored {
  /** Absent for every file. */
  readonly paths?: readonly string[];
  readonly word: string;
  readonly message: string;
}

export class Migration {
  /** The model of each id that was changed. */
  replaced: (Anchored & { readonly model: string })[] = [];
  notes: Note[] = [];
  outdated: Outdated[] = [];

  constructor(
    public project: Project,
    readonly files: ReadonlyMap<string, Survey>,
    readonly options: MigrationOptions,
  ) {}

  get target(): ModelSpec {
    return this.options.target;
  }

  /** The user has named the models to change. */
  get isSelective(): boolean {
    return (this.options.from?.length ?? 0) > 0;
  }

  isTarget(match: ModelMatch | undefined): boolean {
    return match?.spec?.id === this.target.id;
  }

  /** Whether the user asks for an id of this model to be changed. */
  isToChange(match: ModelMatch | undefined): boolean {
    if (!match || this.isTarget(match)) return false;
    return !this.isSelective || (this.options.from ?? []).some(({ id }) => id === match.spec?.id);
  }

  /** `at` and `cause` lie in the text as it is now. */
  note(kind: NoteKind, at: Span, message: string, cause?: Span): void {
    this.notes.push({ kind, at, message, cause });
  }

  /** The files being migrated among these, and among those that they import or are imported by. */
  around(paths: readonly string[]): string[] {
    const { index } = this.project;
    const used = paths.flatMap((path) => [path, ...(this.files.get(path)?.dependencies ?? [])]);
    const own = [...new Set(used)].filter((path) => this.files.has(path));
    return [...new Set([...own, ...own.flatMap((path) => index.importersOf(path))])].filter((path) =>
      this.files.has(path),
    );
  }

  apply(edits: readonly TextEdit[]): void {
    this.project = this.project.edited(edits);
    this.replaced = following(this.replaced, edits);
    this.notes = following(this.notes, edits);
    this.outdated = following(this.outdated, edits);
  }

  /** A copy in which these edits have taken some changes back. */
  without(reversals: readonly TextEdit[]): Migration {
    const copy = new Migration(this.project, this.files, this.options);
    const holds = (item: Anchored): boolean => !isUndone(item, reversals);
    copy.replaced = this.replaced.filter(holds);
    copy.notes = this.notes.filter(holds);
    copy.outdated = this.outdated.filter(holds);
    copy.apply(reversals);
    return copy;
  }
}
