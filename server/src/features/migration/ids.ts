/** Step one: changes the model ids that requests send, where nothing else depends on their staying. */
import { Names } from "../../analysis/index/names";
import { respellModel } from "../../fixes/respell-model";
import { applyEdits, editsFor } from "../../syntax/write/changes";
import { addTo, groupBy } from "../../values/group";
import { outermost, type TextEdit } from "../../values/source";
import { code } from "../../wording/words";
import { noteCautions } from "./cautions";
import { noteChange, noteUses } from "./id-notes";
import { ID_STEM } from "./mentions";
import type { Migration } from "./migration";
import { noteSettingsFiles } from "./settings";
import type { Sent } from "./survey";
import { type Use, type Uses, usesIn } from "./uses";

/** One literal, with every way in which it is sent or used. */
interface Site {
  readonly sent: Sent[];
  readonly uses: Use[];
}

export function* changeIds(migration: Migration): Generator<void, void> {
  const allSent = [...migration.files.values()].flatMap((file) => file.ids.map((id): Sent => ({ ...id, file })));
  const sites = new Map<string, Site>();
  for (const [place, sent] of groupBy(allSent, (id) => id.place)) sites.set(place, { sent, uses: [] });
  const usesByFile = yield* findUses(migration, allSent);
  for (const { uses } of usesByFile)
    for (const use of uses) for (const { place } of use.ids) sites.get(place)?.uses.push(use);

  // With `from`, the user has said which of two models is to change.
  const rivals = rivalsAmong(migration.isSelective ? [] : [...sites.values()]);
  const changed: Sent[] = [];
  const told = new Set<string>();
  const edits: TextEdit[] = [];
  for (const [place, site] of sites) {
    const senders = site.sent.filter(({ role, match }) => role === "model" && migration.isToChange(match));
    const [first] = senders;
    if (!first) {
      noteRelayed(migration, site);
      continue;
    }
    const { written, match } = first;
    const outcome = obstacleTo(site, first, rivals.get(place), migration) ?? rewrite(senders, migration);
    if (typeof outcome === "string") {
      migration.note("id", written.at, `${code(written.value)} was left as it is: ${outcome}`);
      told.add(place);
      continue;
    }
    edits.push(...outcome);
    changed.push(...senders);
    migration.replaced.push({ at: written.at, cause: written.at, model: match.spec?.label ?? code(written.value) });
    noteChange(migration, first, site.uses);
  }
  noteCautions(migration, changed, allSent);
  const places = { changed: new Map(changed.map((id) => [id.place, id])), told, sent: new Set(sites.keys()) };
  for (const uses of usesByFile) noteUses(migration, uses, places);
  noteSettingsFiles(migration);
  migration.apply(edits);
}

/** What a gateway takes is its own affair, but the id must not pass unmentioned. A table has a note of its own. */
function noteRelayed(migration: Migration, { sent, uses }: Site): void {
  const relayed = sent.find(({ role, match }) => role === "wrapper" && migration.isToChange(match));
  if (!relayed || uses.some(({ kind }) => kind === "table")) return;
  const { at, value } = relayed.written;
  const advice = `Change it if that takes ${migration.target.label}.`;
  migration.note(
    "id",
    at,
    `${code(value)} was left as it is: its request may go through a wrapper or gateway. ${advice}`,
  );
}

/** A file with no sign of Claude is read too when it may import one of the ids. */
function* findUses(migration: Migration, sent: readonly Sent[]): Generator<void, Uses[]> {
  const { project } = migration;
  const names = new Names(project);
  const homes = new Set(sent.map(({ written }) => outermost(written.at).file.path));
  const users = new Set([...homes].flatMap((home) => [...project.index.dependentsOf(home)]));
  const found: Uses[] = [];
  for (const { path, catalog } of migration.files.values()) {
    const document = project.document(path);
    const hasIds = document && (document.cells ?? [document]).some(({ text }) => text.includes(ID_STEM));
    if (!hasIds && !users.has(path)) continue;
    found.push(usesIn(path, names, catalog));

    yield;
  }
  return found;
}

/** By place, another model that the code sets against this one: in the same call, or in a constant named alike. */
function rivalsAmong(sites: readonly Site[]): Map<string, string> {
  const groups = new Map<string, Sent[]>();
  for (const { sent, uses } of sites) {
    for (const id of sent.filter(({ role }) => role === "model")) {
      const named = uses.some(({ kind }) => kind === "name") ? [id.written.at.file.path] : [];
      for (const key of [id.call, ...named]) addTo(groups, key, id);
    }
  }
  const modelOf = ({ match, written }: Sent): string => match.spec?.id ?? written.value;
  const rivals = new Map<string, string>();
  for (const group of groups.values()) {
    const distinct = [...new Map(group.map((id) => [modelOf(id), id])).values()];
    for (const id of group) {
      const other = distinct.find((one) => modelOf(one) !== modelOf(id));
      if (other) rivals.set(id.place, other.written.value);
    }
  }
  return rivals;
}

function obstacleTo(
  { sent, uses }: Site,
  { written }: Sent,
  rival: string | undefined,
  migration: Migration,
): string | undefined {
  const { label } = migration.target;
  const has = (role: Sent["role"], kind?: Use["kind"]): boolean =>
    sent.some((id) => id.role === role) || uses.some((use) => use.kind === kind);
  if (!migration.files.has(written.at.file.path))
    return `this file is not among those being migrated. Include it, or change the id to that of ${label}.`;
  if (has("row", "table")) return `it is in a table of models. Add ${label} there, and have the request pick it.`;
  if (has("advisor")) return "an advisor's `model` shares it. Give the request an id of its own, and migrate again.";
  if (has("wrapper", "foreign"))
    return "a call through a gateway, a wrapper or another vendor's client shares it. Give the request an id of its own, and migrate again.";
  return (
    rival &&
    `the code uses it beside ${code(rival)}, and the two would become one. Choose the one to move, as \`--from\` does.`
  );
}

/** The edits, or why there are none. */
function rewrite(senders: readonly Sent[], { target }: Migration): TextEdit[] | string {
  const ways = new Map<string, TextEdit[]>();
  for (const { written, match, platforms, file } of senders) {
    const id = respellModel(match, target, file.catalog, platforms);
    if (id === undefined) {
      const taken = match.platforms.filter((platform) => platforms.includes(platform));
      const platform = file.catalog.platforms.find((one) => (taken.length ? taken : match.platforms).includes(one.id));
      return `Toolvet's catalog has no id of ${target.label} for ${platform?.label}. Take it from that platform's documentation.`;
    }
    const edits = editsFor([{ op: "replace", target: written, value: id }]);
    if (!edits) return `it is put together from parts. Make it ${code(id)}.`;
    ways.set(`${written.value} ${id}`, edits);
  }
  const [edits = [], ...others] = ways.values();
  const outcome = (way: readonly TextEdit[]): string =>
    `${way[0]?.file.path} ${applyEdits(way[0]?.file.text ?? "", way)}`;
  return others.every((other) => outcome(other) === outcome(edits))
    ? edits
    : `the requests that share it spell ${target.label} in different ways. Give each its own id.`;
}
