/** Finds Claude model ids in strings, whether or not a request sends them. */
import type { Catalog, ModelMatch } from "../../catalog/types";
import { piecesOf } from "../../syntax/strings";
import { locate, type SourceFile, type Span, spanKey } from "../../values/source";
import type { StringValue } from "../../values/value";

export interface Mention {
  readonly at: Span;
  readonly id: string;
  readonly place: string;
  readonly match: ModelMatch;
}

export const ID_STEM = "claude-";
const JSON_START = /^\s*\{\s*"/;
const ID = /(?:(?:[a-z]+\.)?anthropic\.)?claude-[\w.:@-]*\w/g;
const COMMENT_OR_ID = new RegExp(`(?<!\\S)#.*|(?<![\\w-])(?:[a-z_]+/)?${ID.source}`, "g");

/** Prose only speaks of an id, but a JSON body that is written as a string may send it. */
export function mentionsIn(string: StringValue, catalog: Catalog): Mention[] {
  const { value } = string;
  const isJson = JSON_START.test(value);
  if (!value.includes(ID_STEM) || (!isJson && /\s/.test(value))) return [];
  return [...value.matchAll(ID)].flatMap(({ 0: id, index }) => {
    const match = matchId(id, catalog);
    if (!match || (isJson && value[index + id.length] !== '"')) return [];
    const at = (isJson && locate(piecesOf(string), index, index + id.length)?.at) || string.at;
    return [{ at, id, match, place: placeOfId(string, index) }];
  });
}

/** In a file of settings, whose comments begin with `#`. */
export function mentionsInText(file: SourceFile, catalog: Catalog): Mention[] {
  return [...file.text.matchAll(COMMENT_OR_ID)].flatMap(({ 0: id, index: start }) => {
    const match = matchId(id, catalog);
    const at = { file, start, end: start + id.length };
    return match ? [{ at, id, match, place: spanKey(at) }] : [];
  });
}

/** What the catalog lacks and ends in a word, such as `claude-3-family`, is more likely a page's name. */
function matchId(id: string, catalog: Catalog): ModelMatch | undefined {
  const match = catalog.matchModel(id);
  return match?.spec || /\d$/.test(id) ? match : undefined;
}

/** Identifies the literal that holds an id, also after a prefix was joined to it. */
export function placeOfId(string: StringValue, from = 0): string {
  const start = Math.max(string.value.indexOf(ID_STEM, from), 0);
  return spanKey(locate(piecesOf(string), start, start + ID_STEM.length)?.at ?? string.at);
}
