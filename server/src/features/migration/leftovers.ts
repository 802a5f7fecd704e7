/** Finds code that still quotes a word of what was left behind, such as a handler that expects the old tool name. */
import { Names } from "../../analysis/index/names";
import { readDocument } from "../../analysis/read";
import type { Catalog } from "../../catalog/types";
import { getOrAdd } from "../../values/memo";
import { type Span, spanKey } from "../../values/source";
import { code } from "../../wording/words";
import type { Migration } from "./migration";

interface Quote {
  readonly at: Span;
  readonly word: string;
  /** It stands in an expression, and not in a type such as a union of literals. */
  readonly isValue: boolean;
}

const QUOTED_WORD = /(["'`])([\w.:@-]+)\1/g;

/** `declared` has the places where tools are declared, which other notes see to. */
export function* noteLeftovers(migration: Migration, declared: ReadonlySet<string>): Generator<void, void> {
  const refusedByCatalog = new Map<Catalog, string[]>();
  for (const { path, catalog } of migration.files.values()) {
    const words = migration.outdated.filter(({ paths }) => paths?.includes(path) ?? true);
    const outdated = new Map(words.map(({ word, message }) => [word, message]));
    const refused = getOrAdd(refusedByCatalog, catalog, () => typesWith(["no", "unlisted"], catalog, migration));
    const quotes = quotesIn(migration, path, [...outdated.keys(), ...refused]);
    const loose = quotes.filter(({ at }) => !declared.has(spanKey(at)));
    for (const { at, word, isValue } of loose) {
      const message = outdated.get(word);
      // Model ids in expressions have been seen to.
      if (message && !(isValue && catalog.matchModel(word))) migration.note("reader", at, message);
    }
    noteRefusedTypes(
      migration,
      catalog,
      quotes,
      loose.filter(({ word, isValue }) => isValue && refused.includes(word)),
    );
    if (quotes.length > 0) yield;
  }
}

/** Told once for each tool of a file, unless the file also knows a version that the target takes. */
function noteRefusedTypes(
  migration: Migration,
  catalog: Catalog,
  all: readonly Quote[],
  refused: readonly Quote[],
): void {
  if (refused.length === 0) return;
  const taken = typesWith(["yes"], catalog, migration);
  const settled = new Set(all.filter(({ word }) => taken.includes(word)).map(({ word }) => catalog.tool(word)?.family));
  for (const { at, word } of refused) {
    const family = catalog.tool(word)?.family;
    if (settled.has(family)) continue;
    settled.add(family);
    const reason = "no request is seen to send it";
    migration.note(
      "unseen",
      at,
      `${code(word)} is not listed for ${migration.target.label}, and was not changed: ${reason}.`,
    );
  }
}

function typesWith(statuses: readonly string[], catalog: Catalog, { target }: Migration): string[] {
  return catalog.tools
    .filter((spec) => statuses.includes(catalog.modelSupport(spec, target, "claude_api").status))
    .map(({ type }) => type);
}

/** The `wanted` words and dated types that are quoted outside comments, if the file has any of the former. */
function quotesIn({ project }: Migration, path: string, wanted: readonly string[]): Quote[] {
  const document = project.document(path);
  const texts = document ? (document.cells ?? [document]) : [];
  const outline =
    texts.some(({ text }) => wanted.some((word) => text.includes(word))) && new Names(project).outlineOf(path);
  if (!document || !outline) return [];
  const constants = outline.occurrences.flatMap(({ node }) => (node.kind === "constant" ? [node.at] : []));
  const valueEnds = new Set(constants.map(({ end }) => end));
  const isInProse = (at: Span): boolean => constants.some(({ start, end }) => start < at.start && at.end < end);
  const { source, isComment } = readDocument(project, document);
  const isOfInterest = (word: string): boolean => wanted.includes(word) || /_\d{8}$/.test(word);
  return [...source.text.matchAll(QUOTED_WORD)].flatMap(({ 0: quoted, 2: word = "", index: start }) => {
    const at = { file: source, start, end: start + quoted.length };
    return isOfInterest(word) && !isComment(start) && !isInProse(at)
      ? [{ at, word, isValue: valueEnds.has(at.end) }]
      : [];
  });
}
