/** Docstrings, as libraries turn them into descriptions. */
import { impliedString, partialText, unknown, type Value } from "../../values/value";

export interface Documentation {
  readonly summary: Value;
  /** Undefined where the docstring is in a style that we do not read. */
  readonly parameters?: ReadonlyMap<string, Value>;
  /** It says what the function returns. */
  readonly hasResult: boolean;
}

const GOOGLE_TITLE =
  /^(Arguments|Args|Parameters|Params|Raises|Exceptions|Except|Attributes|Examples?|Returns|Yields):[ \t]*$/m;
const PARAMETER_TITLE = /^(?:Arg|Param)/;
const PROSE_TITLE = /^(?:Example|Returns|Yields)/;
/** A Sphinx or Epydoc field, or the line under a NumPy title. */
const OTHER_STYLE = /^(?:[:@]\w|\.\. |-{3,}[ \t]*$)/m;

/** The docstring without its indentation, as `inspect.cleandoc` gives it. */
export function cleanDoc(doc: Value): Value {
  if (doc.kind !== "string") return unknown(doc.at);
  const [first = "", ...rest] = doc.value.split(/\r?\n/);
  const margin = rest.reduce((least, line) => (line.trim() ? Math.min(least, line.search(/\S/)) : least), Infinity);
  return impliedString([first, ...rest.map((line) => line.slice(margin))].join("\n").trim(), doc.at);
}

/** A text that the library rewrites in a way that we do not follow. It still counts for its size. */
export function roughly(text: Value): Value {
  return text.kind === "string" ? partialText(text) : text;
}

/** Reads a docstring in Google's style, or one without sections. */
export function readDocumentation(doc: Value): Documentation {
  const text = cleanDoc(doc);
  const unread = { summary: roughly(text), hasResult: false };
  if (text.kind !== "string" || OTHER_STYLE.test(text.value)) return unread;
  const [summary = "", ...parts] = text.value.split(GOOGLE_TITLE);
  const parameters = new Map<string, Value>();
  for (let index = 0; index < parts.length; index += 2) {
    const [title = "", body = ""] = parts.slice(index, index + 2);
    const entries = PROSE_TITLE.test(title) ? [] : entriesOf(body);
    if (!entries) return unread;
    if (!PARAMETER_TITLE.test(title)) continue;
    for (const [name, description] of entries) parameters.set(name, impliedString(description, doc.at));
  }
  return { summary: impliedString(summary.trim(), doc.at), parameters, hasResult: parts.includes("Returns") };
}

/** The `name (type): text` entries of a section. Undefined if it holds anything else. */
function entriesOf(section: string): [string, string][] | undefined {
  const [body = ""] = section.split(/\n(?=\S)/);
  const indentation = /^[ \t]+(?=\S)/m.exec(body)?.[0];
  if (!indentation) return undefined;
  const entries: [string, string][] = [];
  for (const entry of body.split(new RegExp(`\\n${indentation}(?=\\S)`)).slice(1)) {
    const [, name, text] = /^([^\s:(]+)(?: ?\([^:\n]*\))?:(.*)$/s.exec(entry) ?? [];
    if (name === undefined || text === undefined) return undefined;
    entries.push([name, text.trim().replace(/\n\s+/g, "\n")]);
  }
  return entries;
}
