/** Notes on model ids: those that changed, those that code depends on, and those that reach no request in sight. */

import { groupBy } from "../../values/group";
import { outermost } from "../../values/source";
import { code } from "../../wording/words";
import type { Mention } from "./mentions";
import type { Migration } from "./migration";
import type { SentId } from "./survey";
import type { Use, Uses } from "./uses";

/** `paths` are the files whose requests send the id. */
export function noteChange(
  migration: Migration,
  { written }: SentId,
  paths: readonly string[],
  uses: readonly Use[],
): void {
  const { label, family } = migration.target;
  const readers = migration.graph.withImporters([...paths, outermost(written.at).file.path]);
  migration.outdate(readers, written.value, `The model is now ${label}, and this still names ${code(written.value)}.`);
  for (const { at, name } of uses) {
    const isStillTrue = name?.toLowerCase().includes(family) && !/\d/.test(name);
    if (name && !isStillTrue) migration.todos.add(at, `${code(name)} now holds ${label}. Rename it.`);
  }
}

/** The catalog has a cloud's base ids, and cannot know an account's regions or deployments. Each doubt is told once. */
export function noteCloudDoubts(migration: Migration, changed: readonly SentId[]): void {
  for (const [doubt, ids] of groupBy(changed, (id) => doubtAbout(id, migration.target.label))) {
    const [first] = ids;
    const others = new Set(ids.map(({ place }) => place)).size - 1;
    const also = others === 0 ? "" : ` The same goes for ${others} more changed ${others === 1 ? "id" : "ids"}.`;
    if (doubt && first) migration.todos.add(first.written.at, doubt + also);
  }
}

function doubtAbout({ match, platforms }: SentId, label: string): string | undefined {
  if (platforms.length > 0 && platforms.every((platform) => platform.startsWith("foundry")))
    return `On Foundry this names a deployment. See that one of ${label} has this name.`;
  const isMantle = platforms.length > 0 && !platforms.includes("bedrock_runtime");
  if (!match.platforms.includes("bedrock_runtime") || isMantle || match.prefix === "global.") return undefined;
  const how = match.prefix ? `under ${code(match.prefix)}` : "without a region prefix";
  return `Check that Bedrock offers ${label} ${how}, or use \`global.\` if requests may go to any region.`;
}

/** Comparisons, and tables that know the old model but not the new one. `changed` has the old ids by place. */
export function noteDependents(
  migration: Migration,
  path: string,
  { uses }: Uses,
  changed: ReadonlyMap<string, string>,
  isSent: (place: string) => boolean,
): void {
  const { target } = migration;
  const outdated = [...(migration.outdated.get(path)?.keys() ?? [])];
  const isOld = ({ place, id }: Mention): boolean => changed.has(place) || outdated.some((old) => old.endsWith(id));
  for (const { kind, at, ids } of uses) {
    const old = ids.find(isOld);
    if (!old) continue;
    const id = code(changed.get(old.place) ?? old.id);
    const knowsTarget = ids.some(({ match }) => migration.isTarget(match));
    if (kind === "comparison")
      migration.todos.add(at, `This test was written for ${id}. Check what it should do for ${target.label}.`);
    else if (kind === "key" && changed.has(old.place))
      migration.todos.add(at, `The entry kept under this id was written for ${id}. Check it for ${target.label}.`);
    else if ((kind === "key" || (kind === "table" && !isSent(old.place))) && !knowsTarget)
      migration.todos.add(old.at, `This table has ${id} and lacks ${target.label}, which is now sent. Add it.`);
  }
}

/** One note for all ids of a file that are neither accounted for by a request nor part of a table or a test. */
export function noteUnchanged(
  migration: Migration,
  { mentions, uses }: Uses,
  isSent: (place: string) => boolean,
): void {
  const kept = uses.filter(({ kind }) => kind !== "name" && kind !== "foreign");
  const explained = new Set(kept.flatMap(({ ids }) => ids.map(({ place }) => place)));
  const loose = mentions.filter(
    ({ place, match }) => match.spec && migration.isToChange(match) && !explained.has(place) && !isSent(place),
  );
  const places = new Map(loose.map((mention) => [mention.place, mention]));
  const [first] = [...places.values()].sort((one, other) => one.at.start - other.at.start);
  if (!first) return;
  const more = places.size - 1;
  const subject = more === 0 ? "was" : `and ${more} more model ${more === 1 ? "id" : "ids"} in this file were`;
  const reason = `no direct request to Claude is seen to send ${more === 0 ? "it" : "them"}`;
  migration.unseen.add(first.at, `${code(first.id)} ${subject} not changed: ${reason}.`);
}
