/** The first look at a run's files, which reads each. */
import { type Sketch, sketchOf } from "../analysis/index/sketch";
import type { Document } from "../analysis/project";
import { type Failure, readSource } from "../host";
import { languageOfPath } from "../syntax/languages";
import type { ParseAhead } from "./parse-ahead";
import type { Input } from "./stdin";

export interface Survey {
  /** Of the files that can be checked. */
  readonly sketches: Map<string, Sketch>;
  readonly failures: Failure[];
  skipped: number;
  /** The length of all that is sure to be parsed. */
  characters: number;
  stdin?: Document;
}

export function survey(
  files: readonly string[],
  named: ReadonlySet<string>,
  stdin: Input | undefined,
  ahead: ParseAhead | undefined,
): Survey {
  const result: Survey = { sketches: new Map(), failures: [], skipped: 0, characters: 0 };
  for (const path of files) {
    const input = path === stdin?.path ? stdin : undefined;
    const language = input?.language ?? languageOfPath(path);
    const source = input?.source ?? readSource(path);
    if (source.kind !== "text") {
      const isMissed = source.mayConcernClaude || (named.has(path) && source.kind !== "too-large");
      if (isMissed) result.failures.push({ path, reason: source.reason });
      else result.skipped++;
    } else if (language) {
      const document = { path, language, text: source.text };
      const sketch = sketchOf(document);
      result.sketches.set(path, sketch);
      if (input) result.stdin = document;
      if (!sketch.showsClaude && !sketch.mayMakeTools) continue;
      result.characters += source.text.length;
      ahead?.offer(document);
    }
  }
  return result;
}
