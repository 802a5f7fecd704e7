/** Of fixes that fail together, finds those that a new alarm itself points at. That saves trying them one by one. */
import type { Finding } from "../../rules/rule";
import { addTo } from "../../values/group";
import { isAtLeast } from "../../values/severity";
import { outermost, type Span, type TextEdit } from "../../values/source";
import type { Analysis } from "../analyze";
import type { PlannedFix } from "./writer";

/** Each has replaced a value that is a party to an alarm of a new kind, where no other fix has. */
export function culpritsAmong<Tried extends PlannedFix>(
  fixes: readonly Tried[],
  edits: readonly TextEdit[],
  before: Analysis,
  after: Analysis,
): Tried[] {
  const known = new Set(before.allFindings.map(({ rule }) => rule));
  const alarms = after.allFindings.filter(
    ({ rule, severity, isAboutReply }) => !known.has(rule) && isAtLeast(severity, "warning") && !isAboutReply,
  );
  const byPlace = new Map<string, Tried[]>();
  for (const fix of alarms.length > 0 ? fixes : [])
    for (const change of fix.changes)
      if (change.op === "replace") addTo(byPlace, startOf(change.target.at, edits), fix);
  const partiesTo = ({ at, related = [] }: Finding): Set<Tried> =>
    new Set([at, ...related.map((other) => other.at)].flatMap((one) => byPlace.get(startOf(one, [])) ?? []));
  return alarms.map(partiesTo).flatMap((parties) => (parties.size === 1 ? [...parties] : []));
}

/** Where it starts once the edits are made. */
function startOf(at: Span, edits: readonly TextEdit[]): string {
  const { file, start } = outermost(at);
  const growth = edits
    .filter((edit) => edit.file.path === file.path && edit.end <= start)
    .reduce((sum, edit) => sum + edit.text.length - (edit.end - edit.start), 0);
  return `${file.path} ${start + growth}`;
}
