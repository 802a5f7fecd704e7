/**
 * An entry's run knows only the modules that it loads, and other files may change what it sends. Searching for them is
 * costly, so it is done only for the literals on which an alarm rests.
 */
import type { ChangedLiterals, LiteralChange } from "../evaluate/library";
import type { Request } from "../requests/request";
import type { Finding } from "../rules/rule";
import { optionsOf } from "../values/choice";
import { getOrAdd } from "../values/memo";
import { get, membersOf } from "../values/read";
import { isAtLeast } from "../values/severity";
import { contains, type Span, spanKey } from "../values/source";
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

/** A file with more is generated, or wrong in any case. */
const MAX_ALARMS = 200;

const WRITERS = new ProjectQuestion<Map<string, readonly Writer[]>>();

/** `loaded` are the files that the entry has run, whose changes it has followed. */
export function changedLiterals(project: Project, findings: readonly Finding[], loaded: ReadonlySet<string>): Search {
  const alarms = findings.filter(({ severity }) => isAtLeast(severity, "warning")).slice(0, MAX_ALARMS);
  const requests = [...new Set(alarms.flatMap(({ request }) => request ?? []))];
  const literals = new Map(
    [...alarms.flatMap(literalsOf), ...requests.flatMap(partsOf)].map((at) => [spanKey(at), at]),
  );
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

/** What is wrong, and the tool around it, which may lack something. */
function literalsOf({ at, related = [], request }: Finding): Span[] {
  const around = request?.entries.filter(({ object }) => contains(object.at, at.file, at.start)) ?? [];
  return [at, ...related.map((other) => other.at), ...around.map(({ object }) => object.at)];
}

/** Its model, and the lists that may lack something. */
function partsOf({ model, body }: Request): Span[] {
  const lists = ["tools", "betas"].map((key) => get(body, key));
  const sources = lists.flatMap((list) => membersOf(list).members.flatMap(({ item }) => item.entry?.layout.at ?? []));
  return [...[model, ...lists].flatMap(optionsOf).map(({ value }) => value.at), ...new Set(sources)];
}
