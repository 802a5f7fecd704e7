import { isUtf8 } from "node:buffer";
import { closeSync, constants, openSync, readFileSync, readSync, statSync } from "node:fs";
import { getSystemErrorMap } from "node:util";
import { CLAUDE_PREFILTER } from "../catalog/prefilter";
import { maxFileBytes, overFileLimit } from "../values/limits";

/** As far as Git looks for a zero byte to call a file binary. */
const SNIFFED_BYTES = 8000;
const CHUNK_BYTES = 1024 * 1024;
/** Longer than any sign, so that none is lost between two chunks. */
const CHUNK_OVERLAP = 256;

const scratch = Buffer.allocUnsafeSlow(128 * 1024);

export type Source = SourceText | Unusable;

export interface SourceText {
  readonly kind: "text";
  /** Without its BOM. */
  readonly text: string;
  readonly hasBom: boolean;
  /** Otherwise `text` has replacement characters, and writing it back would lose bytes. */
  readonly isUtf8: boolean;
}

export interface Unusable {
  readonly kind: "missing" | "unreadable" | "binary" | "utf-16" | "too-large";
  /** A clause such as "it does not exist". The caller adds the file. */
  readonly reason: string;
  /** False when its bytes were seen and show no sign of Claude, so that nothing is lost by skipping it. */
  readonly mayConcernClaude: boolean;
}

const MISSING: Unusable = { kind: "missing", reason: "it does not exist", mayConcernClaude: true };

/** It never throws. */
export function readSource(path: string): Source {
  try {
    const bytes = readSmallFile(path);
    if (bytes) return decodeSource(bytes);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) return MISSING;
    if (!stats.isFile()) return { kind: "unreadable", reason: "it is not a regular file", mayConcernClaude: true };
    return stats.size > maxFileBytes() ? tooLarge(showsClaude(path)) : decodeSource(readFileSync(path));
  } catch (error) {
    return { kind: "unreadable", reason: `it cannot be read (${causeOf(error)})`, mayConcernClaude: true };
  }
}

/**
 * Most of a repository's files are read once and never parsed, so this saves them two `stat` calls and a buffer each.
 * The bytes are valid until the next call. Undefined for whatever needs a closer look.
 */
function readSmallFile(path: string): Buffer | undefined {
  let file: number | undefined;
  try {
    // Opening a named pipe would otherwise wait for a writer.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const length = readSync(file, scratch, 0, scratch.length, 0);
    const isWhole = length > 0 && length < scratch.length && readSync(file, scratch, length, 1, length) === 0;
    return isWhole ? scratch.subarray(0, length) : undefined;
  } catch {
    return undefined;
  } finally {
    if (file !== undefined) closeSync(file);
  }
}

export function decodeSource(bytes: Buffer): Source {
  const unusable = (kind: Unusable["kind"], reason: string): Unusable => ({
    kind,
    reason,
    mayConcernClaude: CLAUDE_PREFILTER.test(withoutZeros(bytes).toString("latin1")),
  });
  if ((bytes[0] === 0xff && bytes[1] === 0xfe) || (bytes[0] === 0xfe && bytes[1] === 0xff))
    return unusable("utf-16", "it is saved as UTF-16; save it as UTF-8");
  if (bytes.subarray(0, SNIFFED_BYTES).includes(0)) return unusable("binary", "it is binary, or not saved as UTF-8");
  const hasBom = bytes[0] === 0xef && bytes[1] === 0xbb && bytes[2] === 0xbf;
  return { kind: "text", text: bytes.toString("utf8", hasBom ? 3 : 0), hasBom, isUtf8: isUtf8(bytes) };
}

/** `filter` would gather the bytes in a list on the heap, at eight times their size. */
function withoutZeros(bytes: Buffer): Buffer {
  const kept = Buffer.allocUnsafe(bytes.length);
  let length = 0;
  for (const byte of bytes) if (byte !== 0) kept[length++] = byte;
  return kept.subarray(0, length);
}

export function tooLarge(mayConcernClaude: boolean): Unusable {
  return { kind: "too-large", reason: overFileLimit(), mayConcernClaude };
}

/** The system's words for an error, such as "permission denied". */
export function causeOf(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

function showsClaude(path: string): boolean {
  const file = openSync(path, "r");
  const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let position = 0; ; position += CHUNK_BYTES - CHUNK_OVERLAP) {
      const length = readSync(file, chunk, 0, CHUNK_BYTES, position);
      if (CLAUDE_PREFILTER.test(chunk.toString("latin1", 0, length))) return true;
      if (length < CHUNK_BYTES) return false;
    }
  } finally {
    closeSync(file);
  }
}
