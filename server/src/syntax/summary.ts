/** What a function or class mentions, without reading it in full. Comments are no part of it. */
import type { Node } from "web-tree-sitter";
import { Memo } from "../values/memo";
import type { SourceFile } from "../values/source";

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
}

/** The part that each type of node plays in a summary. */
export type Vocabulary = Readonly<
  Record<string, "name" | "key" | "name and key" | "keyword" | "command" | "text" | "yield" | "function">
>;

const MAX_TEXT_LENGTH = 300;
/** Arguments, type arguments, or the end of a decorator's line. */
const AFTER_A_CALLEE = "(<\r\n";

/** From one keystroke to the next, most functions keep their text. */
const summaries = new Memo<Summary>();

export function summarize(node: Node, { text, language }: SourceFile, vocabulary: Vocabulary): Summary {
  return summaries.get(language + text.slice(node.startIndex, node.endIndex), () => {
    const names = new Set<string>();
    const texts = new Set<string>();
    const words = node.descendantsOfType(Object.keys(vocabulary));
    const keys = new Set<string>();
    const methods = new Set<string>();
    let yields = false;
    let keywordAt = -1;
    let [size, ownSize, innerEnd] = [0, 0, 0];
    for (const word of words) {
      const part = vocabulary[word.type];
      const { startIndex } = word;
      if (part === "function") {
        if (word.id !== node.id) innerEnd = Math.max(innerEnd, word.endIndex);
        continue;
      }
      size++;
      if (startIndex >= innerEnd) ownSize++;
      if (part === "yield") yields = true;
      else if (part === "keyword") keywordAt = startIndex;
      else {
        const { endIndex } = word;
        const written = text.slice(startIndex, endIndex);
        // Not every grammar tells a member's name from a variable's.
        const isKey =
          part === "key" || startIndex === keywordAt || (text[startIndex - 1] === "." && text[startIndex - 2] !== ".");
        if (part === "text") texts.add(written.slice(0, MAX_TEXT_LENGTH));
        else if (part === "command") for (const words of [names, keys]) words.add(`command ${written}`);
        else (isKey ? keys : names).add(written);
        if (part === "name and key") keys.add(written);
        if (isKey && AFTER_A_CALLEE.includes(text[endIndex] ?? "")) methods.add(written);
      }
    }
    // Slices would keep the whole text of the file alive.
    return structuredClone({ names, keys, methods, texts: [...texts], size, ownSize, yields });
  });
}
