/**
 * An entry's run knows only the modules that it loads, and other files may change what it sends. Searching for them is
 * costly, so it is done only for the literals on which an alarm rests.
 */
import type { ChangedLiterals, LiteralChange } from "../evaluate/library";
import type { Finding } from "../rules/rule";
import { optionsOf } from "../values/choice";
import { getOrAdd } from "../values/memo";
import { get, membersOf } from "../values/read";
import { isAtLeast } from "../values/severity";
import { type Span, spanKey } from "../values/source";
import { Expressions } from "./index/expressions";
import { ProjectQuestion } from "./index/questions";
import { type Writer, writersOf } from "./index/writers";
import type { Project } from "./project";

export interface Search {
  readonly changed: ChangedLiterals;
  /** The files that the answer rests on. */
  readonly searched: readonly string[];
  /** The project may not be read yet. */
  readonly isProvisional: boolean;
}

const WRITERS = new ProjectQuestion<Map<string, readonly Writer[]>>();

/** `loaded` are the files that the entry has run, whose changes it has followed. */
export function changedLiterals(project: Project, findings: readonly Finding[], loaded: ReadonlySet<string>): Search {
  const alarms = findings.filter(({ severity }) => isAtLeast(severity, "warning"));
  const literals = new Map(alarms.flatMap(literalsOf).map((at) => [spanKey(at), at]));
  const expressions = new Expressions(project);
  const changed = new Map<string, LiteralChange>();
  const others = new Map<string, readonly string[]>();
  let isProvisional = false;
  for (const [key, at] of literals) {
    const { path } = at.file;
    if (!loaded.has(path)) continue;
    isProvisional ||= !project.mayReadAll(path);
    const unseen = (): string[] => [...project.index.dependentsOf(path)].filter((one) => !loaded.has(one));
    if (isProvisional || getOrAdd(others, path, unseen).length === 0) continue;
    const known = project.isEdited ? new Map() : WRITERS.answerOf(project, path, () => new Map());
    const all: readonly Writer[] = getOrAdd(known, key, () => writersAt(expressions, at));
    const writers = all.filter(({ keptIn, paths }) => loaded.has(keptIn) && paths.some((one) => !loaded.has(one)));
    const keys = writers.flatMap((writer) => writer.key ?? []);
    if (writers.length > 0) changed.set(key, { isWhole: keys.length < writers.length, keys });
  }
  return { changed, searched: [...others.values()].flat(), isProvisional };
}

function writersAt(expressions: Expressions, at: Span): Writer[] {
  const found = expressions.expressionAt(at);
  const isLiteral =
    found && /^(?:constant|list|object)$/.test(found.node.kind) && spanKey(found.node.at) === spanKey(at);
  return isLiteral ? writersOf(expressions, found) : [];
}

/** What is wrong, the model, and the lists and tools that may lack something. */
function literalsOf({ at, related = [], request }: Finding): Span[] {
  if (!request) return [];
  const lists = ["tools", "betas"].map((key) => get(request.body, key));
  const tools = request.entries.filter(
    ({ object }) => object.at.file === at.file && object.at.start <= at.start && at.end <= object.at.end,
  );
  return [
    at,
    ...related.map((other) => other.at),
    ...[request.model, ...lists].flatMap(optionsOf).map(({ value }) => value.at),
    ...lists.flatMap((list) => membersOf(list).members.flatMap(({ item }) => item.entry?.layout.at ?? [])),
    ...tools.map(({ object }) => object.at),
  ];
}
