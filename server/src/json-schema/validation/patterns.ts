/** Matches users' patterns with RE2, whose time is linear in the text. */
import type { RE2JS } from "re2js";
import { Memo } from "../../values/memo";
import { re2Library } from "./libraries";

const MAX_PATTERN_LENGTH = 500;
const MAX_TEXT_LENGTH = 2000;
const MAX_PROGRAM_SIZE = 2000;

const programs = new Memo<RE2JS | undefined>();

/** Undefined where RE2 lacks the syntax, or where regex engines differ and so the API's answer is not certain. */
export function matches(pattern: string, text: string): boolean | undefined {
  if (pattern.length > MAX_PATTERN_LENGTH || text.length > MAX_TEXT_LENGTH) return undefined;
  const isAmbiguous =
    /\{,|\[:|\[\^?\]/.test(pattern) || /[\n\r\v]/.test(text) || (/\\[wdsb]/i.test(pattern) && /[^ -~]/.test(text));
  return isAmbiguous
    ? undefined
    : programs
        .get(pattern, () => compile(pattern))
        ?.matcher(text)
        .find();
}

function compile(pattern: string): RE2JS | undefined {
  const { RE2JS, RE2JSException } = re2Library();
  try {
    const program = RE2JS.compile(RE2JS.translateRegExp(pattern));
    return program.programSize() <= MAX_PROGRAM_SIZE ? program : undefined;
  } catch (error) {
    if (error instanceof RE2JSException) return undefined;
    throw error;
  }
}
