import type { Place } from "./places";
import { printAside } from "./terminal";

/** A file that could not be checked or written, or a mistake in a toolvet.json, which also has a line. */
export interface FileFailure extends Partial<Place> {
  readonly file: string;
  readonly message: string;
}

export function printFailure({ file, line, column, message }: FileFailure): void {
  printAside(`${line === undefined ? file : `${file}:${line}:${column}`}: ${message}`);
}
