/** What a function or class mentions, without reading it in full. Comments are no part of it. */

import { getOrCompute, Memo } from "../values/memo";
import type { Language } from "../values/source";
import type { Node, Terms } from "./tree";

export interface Summary {
  /** The variables that it reads, writes or calls, those of the functions inside it included. */
  readonly names: ReadonlySet<string>;
  /** The members, keys and keywords that it names. */
  readonly keys: ReadonlySet<string>;
  /** Those of its keys that it may call. */
  readonly methods: ReadonlySet<string>;
  /** Its short string literals. */
  readonly texts: readonly string[];
  /** How many names and literals it has. */
  readonly size: number;
  /** How many of them lie outside of the functions inside it. */
  readonly ownSize: number;
  /** It, or a function inside it, is a generator. */
  readonly yields: boolean;
  /** It may import a module itself. */
  readonly imports: boolean;
}

type Role = "name" | "key" | "name and key" | "keyword" | "command" | "text" | "yield" | "import" | "function";

/** The part that each type of node plays in a summary. */
export type Vocabulary = Readonly<Record<string, Role>>;

const MAX_TEXT_LENGTH = 300;
/** Arguments, type arguments, or the end of a decorator's line. */
const AFTER_A_CALLEE = "(<\r\n";

/** From one keystroke to the next, most functions keep their text. */
const summaries = new Memo<Summary>();

const rolesByGrammar = new WeakMap<Terms, readonly (Role | undefined)[]>();

export function summarize(node: Node, language: Language, vocabulary: Vocabulary): Summary {
  // Joining makes a copy. Slices of the file's own text would keep all of it alive.
  const key = [node.text, language].join("");
  return summaries.get(key, () => {
    const { terms, types, starts, ends } = node.tree;
    const roles = getOrCompute(rolesByGrammar, terms, () => terms.types.map((type) => vocabulary[type]));
    const [names, keys, methods, texts] = [new Set<string>(), new Set<string>(), new Set<string>(), new Set<string>()];
    let [yields, imports] = [false, false];
    let keywordAt = -1;
    let [size, ownSize, innerEnd] = [0, 0, 0];
    for (let index = node.index, { after } = node; index < after; index++) {
      const role = roles[types[index] as number];
      if (!role) continue;
      const start = (starts[index] as number) - node.startIndex;
      const end = (ends[index] as number) - node.startIndex;
      if (role === "function") {
        if (index !== node.index) innerEnd = Math.max(innerEnd, end);
        continue;
      }
      if (role === "import") {
        imports = true;
        continue;
      }
      size++;
      if (start >= innerEnd) ownSize++;
      if (role === "yield") yields = true;
      else if (role === "keyword") keywordAt = start;
      else if (role === "text") texts.add(key.slice(start, Math.min(end, start + MAX_TEXT_LENGTH)));
      else {
        const written = key.slice(start, end);
        // Not every grammar tells a member's name from a variable's.
        const isKey = role === "key" || start === keywordAt || (key[start - 1] === "." && key[start - 2] !== ".");
        if (role === "command") for (const words of [names, keys]) words.add(`command ${written}`);
        else (isKey ? keys : names).add(written);
        if (role === "name and key") keys.add(written);
        if (isKey && AFTER_A_CALLEE.includes(node.tree.text[node.startIndex + end] ?? "")) methods.add(written);
      }
    }
    return { names, keys, methods, texts: [...texts], size, ownSize, yields, imports: imports || names.has("require") };
  });
}
