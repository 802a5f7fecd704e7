/** How large a file may be. The heap is the whole process's, and so are the limits that follow from it. */
import { LimitError } from "./source";

const MEGABYTE = 1024 * 1024;
const HEAP_UNIT = 512 * MEGABYTE;

/** What fits in each unit of the heap, with a second copy on which fixes are tried. */
const PER_UNIT = { bytes: 32 * MEGABYTE, parts: 400_000 };

/** The largest file that the API takes: a batch. */
const MAX_BYTES = 256 * MEGABYTE;

/** Past this, even counting the nodes would take too long. */
const MAX_CODE_LENGTH = 8 * MEGABYTE;

const MORE_HEAP = "a larger `--max-old-space-size` in NODE_OPTIONS raises that";

let heapUnits = 1;

export function fitLimitsToHeap(bytes: number): void {
  heapUnits = Math.max(Math.floor(bytes / HEAP_UNIT), 1);
}

export function maxFileBytes(): number {
  return Math.min(heapUnits * PER_UNIT.bytes, MAX_BYTES);
}

/** A clause for a file over `maxFileBytes`. */
export function overFileLimit(): string {
  const limit = `it is over the limit of ${maxFileBytes() / MEGABYTE} MB`;
  return maxFileBytes() < MAX_BYTES ? `${limit}; ${MORE_HEAP}` : limit;
}

export function checkCodeLength(length: number): void {
  if (length > MAX_CODE_LENGTH) throw new LimitError(`source code is limited to ${MAX_CODE_LENGTH / MEGABYTE} MB`);
}

/** Memory goes with the number of a file's parts, such as its syntax nodes, far more than with its length. */
export function checkParts(count: number, parts: string): void {
  const limit = heapUnits * PER_UNIT.parts;
  if (count > limit) throw new LimitError(`it has more than ${limit.toLocaleString("en-US")} ${parts}; ${MORE_HEAP}`);
}

/** Undefined for a file past a limit, which is reported when that file is checked itself. */
export function withinLimits<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof LimitError) return undefined;
    throw error;
  }
}
