import { code, listOf } from "../../wording/words";
import type { Mention } from "./mentions";
import type { Migration } from "./migration";

const MAX_NAMED = 4;

/** Tells of a table or allow-list that has a model to be moved and lacks the target. */
export function noteTable(migration: Migration, ids: readonly Mention[]): void {
  const old = ids.filter(({ match }) => match.spec && migration.isToChange(match));
  const [first] = old;
  if (!first || ids.some(({ match }) => migration.isTarget(match))) return;
  const names = [...new Set(old.map(({ id }) => id))];
  const more = names.length - MAX_NAMED;
  const listed = more > 0 ? `${names.slice(0, MAX_NAMED).map(code).join(", ")} and ${more} more` : listOf(names);
  migration.note("table", first.at, `This table of models lacks ${migration.target.label}. It has ${listed}.`);
}
