/** Step two: changes the tools and headers that the target needs changed, and no others. */
import { type AppliedFix, fixAll } from "../../analysis/fixes";
import type { ToolSpec } from "../../catalog/types";
import type { ModelOption } from "../../requests/request";
import type { Finding } from "../../rules/rule";
import { code } from "../../wording/words";
import type { Migration } from "./migration";
import { findingKey, type Survey } from "./survey";

/** The rules whose fixes keep what the program does. `tool_choice` and an advisor's model are for a person to decide. */
const FOLLOWING = new Set([
  "unsupported-model",
  "tool-conflict",
  "missing-beta",
  "needless-beta",
  "missing-code-execution",
  "strict-nonstandard-keyword",
]);

export function* bringToolsAlong(migration: Migration): Generator<void, void> {
  for (const file of migration.files.values()) {
    if (!file.hasToolsOrBetas || file.ids.length === 0) continue;
    fixAll(migration.project, file.path, {
      unsafe: true,
      among: migration.graph.around(file.path),
      only: (finding) =>
        FOLLOWING.has(finding.rule) && sendsTarget(finding, migration) && isOurDoing(finding, file, migration),
      onApplied(fixes, edits) {
        for (const fix of fixes) noteFix(fix, file, migration);
        migration.apply(edits);
      },
    });
    yield;
  }
}

/** The finding is new, or it names the target as the model that refuses something. */
export function isOurDoing(finding: Finding, { known }: Survey, migration: Migration): boolean {
  const { request, related = [] } = finding;
  const isNamed = ({ match, written }: ModelOption): boolean =>
    migration.isTarget(match) && related.some(({ at }) => at === written?.at);
  return !known.has(findingKey(finding)) || (request?.models.some(isNamed) ?? false);
}

function sendsTarget({ request }: Finding, migration: Migration): boolean {
  return request?.models.some(({ match, written }) => written && migration.isTarget(match)) ?? false;
}

function noteFix({ finding, caveat, edits }: AppliedFix, { path, catalog }: Survey, migration: Migration): void {
  const at = finding.origin ?? finding.at;
  if (caveat) migration.todos.add(at, caveat);
  const left = finding.request?.entries.find((tool) => tool.at === at)?.spec;
  // A framework's factory has only the date in common with its type.
  const isWritten = ({ date }: ToolSpec): boolean =>
    date !== undefined && edits.some(({ text }) => text.includes(date));
  const taken = left && catalog.versions(left.family).find(isWritten);
  if (!left || !taken) return;
  const { graph } = migration;
  outdateWords(migration, [...graph.withImports(path), ...graph.withImporters([path, at.file.path])], left, taken);
}

function outdateWords(migration: Migration, paths: readonly string[], left: ToolSpec, taken: ToolSpec): void {
  for (const marker of left.contract === taken.contract ? [] : left.contractMarkers)
    migration.outdate(
      paths,
      marker,
      `${code(marker)} belongs to ${code(left.type)}, and ${code(taken.type)} does not send it.`,
    );
  if (left.name === null || left.name === taken.name) return;
  const now = taken.name === null ? "after their action" : code(taken.name);
  migration.outdate(paths, left.name, `The tool's calls are now named ${now}, not ${code(left.name)}.`);
}
