/** What passes between `parse-ahead.ts` and its thread. */
import type { MessagePort } from "node:worker_threads";
import type { NodeTable } from "../syntax/tree";
import type { SourceFile } from "../values/source";

export interface ParserData {
  /** For each order, whether either thread has begun it. */
  readonly claims: Int32Array;
  readonly port: MessagePort;
}

export interface Order {
  readonly id: number;
  readonly file: SourceFile;
}

export interface Result {
  readonly id: number;
  readonly table: NodeTable;
}

/** True for the first thread that asks. */
export function claim(claims: Int32Array, { id }: Order): boolean {
  return Atomics.exchange(claims, id, 1) === 0;
}
