/** What a file's text suggests, without parsing it. It only decides which files are worth parsing. */
import { CLAUDE_FILE_NAME, CLAUDE_PREFILTER } from "../../catalog/prefilter";
import type { Document } from "../project";

/** Plain data, so that threads can share the work of making them. */
export interface Sketch {
  /** Every module that it imports, and perhaps some that a comment or a string names. */
  readonly specifiers: readonly string[];
  readonly showsClaude: boolean;
}

const SCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\s]{1,200})["'`]/g;
const PYTHON_IMPORT = /(?:\bfrom[ \t]+([\w.]+)[ \t]+)?\bimport[ \t]*(\([^)]{0,4000}\)|(?:[^\n\\;#"]|\\\r?\n)+)/g;

export function sketchOf(document: Document): Sketch {
  // A slice of the text would keep all of it alive.
  const specifiers = structuredClone([...new Set(specifiersIn(document))]);
  return { specifiers, showsClaude: mayConcernClaude(document) };
}

export function mayConcernClaude({ path, text, cells }: Document): boolean {
  return (
    CLAUDE_FILE_NAME.test(path) ||
    CLAUDE_PREFILTER.test(text) ||
    (cells?.some((cell) => CLAUDE_PREFILTER.test(cell.text)) ?? false)
  );
}

function specifiersIn({ language, text, cells }: Document): string[] {
  if (language === "typescript" || language === "tsx")
    return [...text.matchAll(SCRIPT_IMPORT)].flatMap(([, specifier]) => specifier ?? []);
  if (language !== "python" && language !== "notebook") return [];
  return [text, ...(cells ?? []).map((cell) => cell.text)].flatMap(pythonSpecifiers);
}

/** Each name that is imported from a package may be a module in it. */
function pythonSpecifiers(text: string): string[] {
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, list = ""]) => {
    const names = list
      .replace(/#.*/g, "")
      .split(",")
      .flatMap((item) => /[\p{L}\p{N}_.]+/u.exec(item)?.[0] ?? []);
    if (from === undefined) return names.flatMap((name) => [name, ...name.split(".", 1)]);
    return [from, ...names.map((name) => (from.endsWith(".") ? from + name : `${from}.${name}`))];
  });
}
