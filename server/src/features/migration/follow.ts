/** Step two: changes the tools, headers and parameters that the target needs changed, and no others. */
import { type AppliedFix, fixAll } from "../../analysis/fixes";
import type { ToolSpec } from "../../catalog/types";
import type { ModelOption } from "../../requests/request";
import type { Finding } from "../../rules/rule";
import { code } from "../../wording/words";
import type { Migration } from "./migration";
import { findingKey, type Survey } from "./survey";

/** The rules whose fixes keep what the program does. `tool_choice` and an advisor's model are for a person to decide. */
const TOOL_RULES = new Set([
  "unsupported-model",
  "tool-conflict",
  "missing-beta",
  "needless-beta",
  "missing-code-execution",
  "strict-nonstandard-keyword",
]);

/** Their fixes are the only repair on the target, but would be a loss on any other model that the request may go to. */
const PARAMETER_RULES = new Set(["invalid-thinking", "unsupported-sampling"]);

export function* bringToolsAlong(migration: Migration): Generator<void, void> {
  for (const file of migration.files.values()) {
    if (file.ids.length === 0) continue;
    fixAll(migration.project, file.path, {
      unsafe: true,
      among: migration.around([file.path]),
      only: (finding) => isMechanical(finding, migration) && isOurDoing(finding, file, migration),
      // Another reader of a parameter may well want to keep it.
      accepts: ({ finding, related = [] }) => !PARAMETER_RULES.has(finding.rule) || related.length === 0,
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
  return !known.has(findingKey(finding)) || namesTarget(finding, migration);
}

export function namesTarget({ request, related = [] }: Finding, migration: Migration): boolean {
  const isNamed = ({ match, written }: ModelOption): boolean =>
    migration.isTarget(match) && related.some(({ at }) => at === written?.at);
  return request?.models.some(isNamed) ?? false;
}

function isMechanical({ rule, request }: Finding, migration: Migration): boolean {
  if (!request) return false;
  const isTarget = ({ match, written }: ModelOption): boolean => written !== undefined && migration.isTarget(match);
  if (!PARAMETER_RULES.has(rule)) return TOOL_RULES.has(rule) && request.models.some(isTarget);
  return request.modelsComplete && request.models.every((model) => isTarget(model) && model.certainty === "known");
}

function noteFix(
  { finding, sequel, related = [], edits }: AppliedFix,
  { path, catalog }: Survey,
  migration: Migration,
): void {
  const at = finding.origin ?? finding.at;
  const [cause] = edits;
  if (sequel) migration.note(PARAMETER_RULES.has(finding.rule) ? "review" : "reader", at, sequel, cause);
  for (const reader of related)
    migration.note(
      "reader",
      reader.at,
      `This depends on what the migration changed (${reader.message.toLowerCase()}). Check it.`,
      cause,
    );
  const left = finding.request?.entries.find((tool) => tool.at === at)?.spec;
  // A framework's factory has only the date in common with its type.
  const isWritten = ({ date }: ToolSpec): boolean =>
    date !== undefined && edits.some(({ text }) => text.includes(date));
  const taken = left && catalog.versions(left.family).find(isWritten);
  if (!left || !taken) return;
  const paths = migration.around([path, at.file.path]);
  // The AI SDK names a call after the program's own key for the tool.
  const seesNames = finding.request?.via !== "ai-sdk";
  for (const [word, message] of [...lostMarkers(left, taken), ...(seesNames ? lostName(left, taken) : [])])
    migration.outdated.push({ at, cause, paths, word, message });
}

function lostMarkers(left: ToolSpec, taken: ToolSpec): [word: string, message: string][] {
  const markers = left.contract === taken.contract ? [] : left.contractMarkers.filter((marker) => marker !== left.name);
  return markers.map((marker) => [
    marker,
    `${code(marker)} belongs to ${code(left.type)}, and ${code(taken.type)} does not send it.`,
  ]);
}

function lostName(left: ToolSpec, taken: ToolSpec): [word: string, message: string][] {
  if (left.name === null || left.name === taken.name) return [];
  const now = taken.name === null ? "after their action" : code(taken.name);
  return [[left.name, `The tool's calls are now named ${now}, not ${code(left.name)}.`]];
}
