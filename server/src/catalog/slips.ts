/** Tells a slip of the pen from a name that may be newer than the catalog. */
import { distance } from "fastest-levenshtein";
import type { Catalog, ModelSpec } from "./types";

const MAX_TYPOS = 2;

/** Family and generation in either order, with any separators, and a date or `latest`. */
const MODEL_PARTS =
  /^claude[-_ ]?([a-z]+)?[-_ ]?([3-9])(?:[-._](\d)(?!\d))?(?:[-_ ](?!latest)([a-z]+))?(?:-(\d{8}|latest))?$/;

export function slipQueries(
  models: ReadonlyMap<string, ModelSpec>,
  betas: readonly string[],
  date: string,
): Pick<Catalog, "misspeltModel" | "intendedBeta"> {
  const specs = [...new Set(models.values())];
  return {
    misspeltModel(id) {
      const [, before, major, minor = "0", after, tag = ""] = MODEL_PARTS.exec(id.trim().toLowerCase()) ?? [];
      const family = before ?? after;
      // A word on both sides, as in `claude-opus-5-5-fast`, names a variant.
      if (models.has(id) || !family || (before && after)) return undefined;
      if (tag !== "latest" && tag > date.replaceAll("-", "")) return undefined;
      const generation = Number(`${major}.${minor}`);
      const kin = specs.filter((spec) => distance(spec.family, family) <= 1);
      const meant = kin.find((spec) => spec.generation === generation);
      return meant || kin.some((spec) => (spec.generation ?? 0) > generation) ? { meant } : undefined;
    },
    intendedBeta(name) {
      if (betas.includes(name)) return undefined;
      const [letters, digits] = lettersAndDigits(name);
      return betas.find((known) => {
        const [knownLetters, knownDigits] = lettersAndDigits(known);
        return digits === knownDigits && distance(letters, knownLetters) <= MAX_TYPOS;
      });
    },
  };
}

function lettersAndDigits(name: string): [string, string] {
  return [name.toLowerCase().replace(/[^a-z]/g, ""), name.replace(/\D/g, "")];
}
