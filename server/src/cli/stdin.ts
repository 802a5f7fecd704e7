import { resolve } from "node:path";
import { decodeSource, normalizePath, type Source, tooLarge } from "../host";
import { languageOfPath } from "../syntax/languages";
import { maxFileBytes } from "../values/limits";
import type { Language } from "../values/source";
import { UsageError } from "./exit";

export const STDIN = "-";

export interface Input {
  readonly path: string;
  readonly language: Language;
  readonly source: Source;
}

export async function readStdin(fileName: string | undefined): Promise<Input> {
  const language = fileName === undefined ? "json" : languageOfPath(fileName);
  if (!language) throw new UsageError(`--stdin-filename ${fileName} does not end like a file that Toolvet checks.`);
  const path = normalizePath(resolve(fileName ?? "<stdin>"));
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of process.stdin) {
    size += chunk.length;
    if (size > maxFileBytes()) return { path, language, source: tooLarge(true) };
    chunks.push(chunk);
  }
  return { path, language, source: decodeSource(Buffer.concat(chunks)) };
}
