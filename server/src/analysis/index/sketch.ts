/** What a file's text suggests, without parsing it. It only decides which files are worth parsing. */
import { CLAUDE_FILE_NAME, CLAUDE_PREFILTER, CLAUDE_SIGN, NEUTRAL_SIGN } from "../../catalog/prefilter";
import { submoduleOf } from "../modules/python-paths";
import type { Document } from "../project";

/** Plain data, so that threads can share the work of making them. */
export interface Sketch {
  /** Every module that it imports and data file that it loads, and perhaps some that a comment or a string names. */
  readonly specifiers: readonly string[];
  readonly showsClaude: boolean;
  /** It may define tools with a library that serves any vendor. */
  readonly mayMakeTools: boolean;
  /** It may define tools in a format of the project's own. */
  readonly mayDefineOwnTools: boolean;
  /** It may turn such tools into Claude's or MCP's. */
  readonly mayAdaptTools: boolean;
  /** It speaks of tools or a model. */
  readonly mayPassInput: boolean;
  /** It may pass on the names of other modules. */
  readonly isBarrel: boolean;
  /** It may do so wholesale, and so have names that it never spells. */
  readonly passesOnAll: boolean;
}

export const NO_SKETCH: Sketch = {
  specifiers: [],
  showsClaude: false,
  mayMakeTools: false,
  mayDefineOwnTools: false,
  mayAdaptTools: false,
  mayPassInput: false,
  isBarrel: false,
  passesOnAll: false,
};

const TOOL = /[tT]ool|inputSchema/;
/** All of these together. */
const OWN_TOOL = [
  /[tT]ool(?!tip|bar)|TOOL/,
  /name["']?(?:: *\w+)? *[:=] *["'`A-Z]|name\((?:self)?\)[^\n]{0,20}[:{]/,
  /description["']? *[:=(]/,
  /(?:[pP]arameters|params|args|[sS]chema)["']? *[:=(]/,
];
const ADAPTER = [/input_schema|inputSchema|\.tool\(/, /\.name\b|[[(]["']name["']/];
const INPUT = /[tT]ool(?!tip|bar)|TOOL|[mM]odel|MODEL/;
const RE_EXPORT = /\bexport\s*(?:\*|\{)|\bmodule\.exports\b|\bimport \*\s*$/m;
const WHOLESALE = /(?:export|import)\s*\*|module\.exports/;
const DATA_FILE = /["'`]([\w./@-]{1,200}\.(?:json|ya?ml))["'`]/g;
const SCRIPT_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'`]([^"'`\s]{1,200})["'`]/g;
const PYTHON_IMPORT = /(?:\bfrom[ \t]+([\w.]+)[ \t]+)?\bimport[ \t]*(\([^)]{0,4000}\)|(?:[^\n\\;#"]|\\\r?\n)+)/g;

export function sketchOf(document: Document): Sketch {
  const { path, language, text, cells = [] } = document;
  if (language === "markdown" || language === "yaml") return NO_SKETCH;
  const code = text + cells.map((cell) => cell.text).join("\n");
  const showsClaude = CLAUDE_FILE_NAME.test(path) || CLAUDE_SIGN.test(code);
  const mayMakeTools = !showsClaude && TOOL.test(code) && NEUTRAL_SIGN.test(code);
  if (language === "json" || language === "jsonl" || language === "shell")
    return { ...NO_SKETCH, showsClaude, mayMakeTools };
  const modules =
    language === "python" || language === "notebook" ? pythonSpecifiers(code) : captures(code, SCRIPT_IMPORT);
  const data = /\.(?:json|ya?ml)["'`]/.test(code) ? captures(code, DATA_FILE) : [];
  return {
    // A slice of the text would keep all of it alive.
    specifiers: JSON.parse(JSON.stringify([...new Set([...modules, ...data])])),
    showsClaude,
    mayMakeTools,
    mayDefineOwnTools: OWN_TOOL.every((sign) => sign.test(code)),
    mayAdaptTools: ADAPTER.every((sign) => sign.test(code)),
    mayPassInput: INPUT.test(code),
    isBarrel: path.endsWith("/__init__.py") || RE_EXPORT.test(code),
    passesOnAll: WHOLESALE.test(code),
  };
}

export function isSameSketch(one: Sketch, other: Sketch): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function mayConcernClaude({ path, text, cells }: Document): boolean {
  return (
    CLAUDE_FILE_NAME.test(path) ||
    CLAUDE_PREFILTER.test(text) ||
    (cells?.some((cell) => CLAUDE_PREFILTER.test(cell.text)) ?? false)
  );
}

function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].flatMap(([, capture]) => capture ?? []);
}

/** Each name that is imported from a package may be a module in it. */
function pythonSpecifiers(text: string): string[] {
  return [...text.matchAll(PYTHON_IMPORT)].flatMap(([, from, list = ""]) => {
    const names = list
      .replace(/#.*/g, "")
      .split(",")
      .flatMap((item) => /[\p{L}\p{N}_.]+/u.exec(item)?.[0] ?? []);
    if (from === undefined) return names.flatMap((name) => [name, ...name.split(".", 1)]);
    return [from, ...names.map((name) => submoduleOf(from, name))];
  });
}
