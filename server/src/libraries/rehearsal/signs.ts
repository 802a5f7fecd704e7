/** Cheap signs that a scene can find anything. Each scene evaluates the whole file again, and most files need none. */
import type { Request } from "../../requests/request";
import { getOrCompute } from "../../values/memo";
import type { SourceFile } from "../../values/source";
import { nearest } from "../../wording/words";

const QUOTED_WORD = /(?<=["'`])[\w.-]{2,128}(?=["'`])/g;
/** Past this many pairs of words, playing the scene is quicker than ruling it out. */
const MAX_COMPARED = 5000;

const quotedWords = new WeakMap<SourceFile, ReadonlySet<string>>();

type Keys = ReadonlySet<string>;

export function readsBlocks(keys: Keys): boolean {
  return keys.has("content") || keys.has("content_block");
}

/** To go on from a reply, a program answers a call, tests why the reply ended, or makes a message of it. */
export function maySendBack({ at }: Request, keys: Keys): boolean {
  return ["id", "stop_reason", "role"].some((key) => keys.has(key)) || wordsOf(at.file).has("assistant");
}

/** It reads a call's name or command, or names a kind of result. */
export function mayHandleBlocks({ at }: Request, keys: Keys): boolean {
  return keys.has("name") || keys.has("command") || [...wordsOf(at.file)].some((word) => word.endsWith("_result"));
}

/** The files of the request and its tools quote a word that is nearly a tool's name. */
export function mayMisspellTool({ at, tools }: Request): boolean {
  const names = new Set(tools.flatMap(({ name }) => name ?? []));
  const files = new Set([at.file, ...tools.map((tool) => tool.at.file)]);
  const words = names.size > 0 ? [...files].flatMap((file) => [...wordsOf(file)]) : [];
  return (
    words.length * names.size > MAX_COMPARED ||
    words.some((word) => !names.has(word) && nearest(word, names) !== undefined)
  );
}

function wordsOf(file: SourceFile): ReadonlySet<string> {
  return getOrCompute(quotedWords, file, () => new Set(file.text.match(QUOTED_WORD)));
}
