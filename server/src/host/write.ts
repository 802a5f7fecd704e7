import { accessSync, constants, existsSync, realpathSync, writeFileSync } from "node:fs";
import writeFileAtomic from "write-file-atomic";
import type { FileChange } from "../analysis/project";
import { normalizePath, prefixOf } from "./paths";
import { causeOf, readSource, type SourceText } from "./read";

/** Replaces a file atomically, keeping its mode, its BOM and links to it. Returns the reason if it does not. */
export function writeChange(change: FileChange): string | undefined {
  const source = sourceToChange(change);
  if (typeof source === "string") return source;
  try {
    // Renaming over a file would succeed even where the file is read-only.
    accessSync(change.path, constants.W_OK);
    // The library's own write takes a short count for success, so Node's, which writes all or throws, fills its file.
    writeFileAtomic.sync(change.path, "", {
      tmpfileCreated: (temporary) => writeFileSync(temporary, withBom(change.after, source)),
    });
    return undefined;
  } catch (error) {
    return `it cannot be written (${causeOf(error)})`;
  }
}

/** The file as it is now, or the reason why the change must not be applied to it. */
export function sourceToChange({ path, before }: FileChange): SourceText | string {
  const source = readSource(path);
  if (source.kind !== "text") return source.reason;
  if (!source.isUtf8) return "it is not valid UTF-8";
  return source.text === before ? source : "it has changed since it was read";
}

/** Whether the file is among or below `roots` once all links are followed. */
export function liesWithin(path: string, roots: readonly string[]): boolean {
  const real = (one: string): string => (existsSync(one) ? normalizePath(realpathSync(one)) : one);
  const target = real(path);
  return roots.map(real).some((root) => target === root || target.startsWith(prefixOf(root)));
}

export function withBom(text: string, { hasBom }: SourceText): string {
  return hasBom ? `\uFEFF${text}` : text;
}
