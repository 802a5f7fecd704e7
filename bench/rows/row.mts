import { mkdtempSync } from "node:fs";
import path from "node:path";
import type { Result } from "../table.mjs";

export interface Context {
  /** An empty folder for the row's inputs. */
  readonly scratch: string;
  /** A real repository to check. */
  readonly folder: string | undefined;
}

export type Rows = Record<string, (context: Context) => Promise<Result[]>>;

export const LINES = 1000;
export const TOOLS = 200;
export const FILES = 5000;
export const EDITS = 30;
export const RUNS = 3;

export function subfolder(scratch: string): string {
  return mkdtempSync(path.join(scratch, "input-"));
}
