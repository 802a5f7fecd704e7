/** Notes on model ids: those that changed, those that code depends on, and those that reach no request in sight. */
import { groupBy } from "../../values/group";
import { contains } from "../../values/source";
import { code } from "../../wording/words";
import type { Migration } from "./migration";
import { MAX_SETTINGS, noteSettings } from "./settings";
import type { SentId } from "./survey";
import { noteTable } from "./tables";
import type { Use, Uses } from "./uses";

/** The literals that requests send, by their `place`. */
export interface Places {
  readonly sent: ReadonlySet<string>;
  readonly changed: ReadonlyMap<string, SentId>;
  /** Left as they are, with a note that says why. */
  readonly told: ReadonlySet<string>;
}

export function noteChange(migration: Migration, { written }: SentId, uses: readonly Use[]): void {
  const { label, family } = migration.target;
  const message = `The model is now ${label}, and this still names ${code(written.value)}.`;
  migration.outdated.push({ at: written.at, cause: written.at, word: written.value, message });
  for (const { at, name } of uses) {
    const isStillTrue = name?.toLowerCase().includes(family) && !/\d/.test(name);
    if (name && !isStillTrue) migration.note("review", at, `${code(name)} now holds ${label}. Rename it.`, written.at);
  }
}

export function noteUses(migration: Migration, found: Uses, places: Places): void {
  noteReaders(migration, found.uses, places);
  noteTables(migration, found.uses, places);
  noteUnchanged(migration, found, places);
}

function noteReaders(migration: Migration, uses: readonly Use[], { changed }: Places): void {
  const { label } = migration.target;
  const changedIds = [...changed.values()];
  for (const { kind, at, ids } of uses) {
    const own = ids.flatMap(({ place }) => changed.get(place) ?? [])[0];
    const spelled = ids.filter((mention) => contains(at, mention.at.file, mention.at.start));
    const alike = (): SentId | undefined =>
      changedIds.find(({ written }) => spelled.some(({ id }) => written.value.endsWith(id)));
    const old = (kind === "comparison" ? (own ?? alike()) : kind === "key" ? own : undefined)?.written;
    if (!old) continue;
    const message =
      kind === "comparison"
        ? `This test was written for ${code(old.value)}. Check what it should do for ${label}.`
        : `The entry kept under this id was written for ${code(old.value)}. Check it for ${label}.`;
    migration.note("reader", at, message, old.at);
  }
}

/** A table comes before those inside it, and answers for their ids. */
function noteTables(migration: Migration, uses: readonly Use[], { changed, told }: Places): void {
  const settled = new Set<string>();
  const tables = uses.filter(({ kind }) => kind === "table" || kind === "key");
  for (const parts of groupBy(tables, ({ at }) => at).values()) {
    const ids = parts.flatMap((part) => part.ids);
    const isAnswered = ids.some(({ place }) => told.has(place) || changed.has(place));
    if (!isAnswered && !ids.every(({ place }) => settled.has(place))) noteTable(migration, ids);
    for (const { place } of ids) settled.add(place);
  }
}

/** The ids that are neither accounted for by a request nor part of a table or a test. */
function noteUnchanged(migration: Migration, { mentions, uses, catalog, isData }: Uses, { sent }: Places): void {
  const kept = uses.filter(({ kind }) => kind !== "name" && kind !== "foreign");
  const explained = new Set(kept.flatMap(({ ids }) => ids.map(({ place }) => place)));
  const loose = mentions.filter(({ place, match }) => match.spec && !explained.has(place) && !sent.has(place));
  if (isData && loose.length <= MAX_SETTINGS) {
    noteSettings(migration, loose, catalog);
    return;
  }
  const today = migration.project.host.today();
  for (const { at, id, match } of loose.filter((mention) => migration.isToChange(mention.match))) {
    const { spec, platforms } = match;
    const isRetired =
      !isData &&
      spec &&
      platforms.includes("claude_api") &&
      catalog.lifecycle(spec, "claude_api", today).state === "retired";
    const problem = isRetired ? "is retired, and was not changed" : "was not changed";
    migration.note(
      isRetired ? "id" : "unseen",
      at,
      `${code(id)} ${problem}: no direct request to Claude is seen to send it.`,
    );
  }
}
