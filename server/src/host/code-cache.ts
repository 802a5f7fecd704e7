/**
 * Runs a bundle from V8's compiled code of an earlier run, which takes about a third off a start. That code is kept
 * beside the bundle, where whoever could change it could change the bundle too.
 */
import { readFileSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { cachedDataVersionTag } from "node:v8";
import { Script } from "node:vm";

/** By then a server has done each kind of its work, and V8 has dropped no code yet. */
const SAVE_AFTER_MS = 3000;

/** Only what a run has compiled is kept, so `isTypical` says whether this one is worth learning from. */
export function runBundle(path: string, { isTypical }: { readonly isTypical: boolean }): void {
  // The tag stands for V8's version and flags, and the processor.
  const tag = cachedDataVersionTag();
  const cache = `${path}.${tag}-${Math.trunc(statSync(path).mtimeMs)}.cache`;
  const cachedData = readCache(cache);
  const code = `(function(exports,require,module,__filename,__dirname){${readFileSync(path, "utf8")}\n})`;
  const script = new Script(code, { filename: path, cachedData });
  if (isTypical && (!cachedData || script.cachedDataRejected)) {
    const save = (): void => {
      if (cachedDataVersionTag() !== tag) return;
      clearTimeout(timer);
      process.off("exit", save);
      writeCache(cache, script);
    };
    const timer = setTimeout(save, SAVE_AFTER_MS).unref();
    process.on("exit", save);
  }
  const module = { exports: {} };
  script.runInThisContext()(module.exports, require, module, path, dirname(path));
}

function readCache(path: string): Buffer | undefined {
  try {
    return readFileSync(path);
  } catch {
    return undefined;
  }
}

/** An installation that cannot be written to just goes without. */
function writeCache(path: string, script: Script): void {
  const temporary = `${path}.${process.pid}`;
  try {
    writeFileSync(temporary, "");
  } catch {
    return;
  }
  try {
    writeFileSync(temporary, script.createCachedData());
    renameSync(temporary, path);
  } catch {
    rmSync(temporary, { force: true });
  }
}
