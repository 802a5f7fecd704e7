import { addTo } from "../values/group";
import type { CatalogData } from "./entries";
import type { Selectors } from "./selectors";
import type { BetaSpec, Catalog, ToolSpec } from "./types";

const SERIES = /^(.+)-\d{4}-\d\d-\d\d$/;

export function betaQueries(
  data: CatalogData,
  tools: readonly ToolSpec[],
  selectors: Selectors,
): Pick<Catalog, "betas" | "beta" | "betaCovers"> {
  const toolsNeeding = new Map<string, string[]>();
  for (const { type, betas } of tools) {
    for (const name of betas.certain ? betas.anyOf : []) addTo(toolsNeeding, name, type);
  }
  const entries = new Map(data.betas.map((entry) => [entry.name, entry]));
  // A user's tool may name a beta that has no entry of its own.
  for (const name of toolsNeeding.keys()) if (!entries.has(name)) entries.set(name, { name });

  const specs = new Map<string, BetaSpec>();
  for (const [name, entry] of entries) {
    const requiredFor = [...new Set([...(toolsNeeding.get(name) ?? []), ...(entry.requiredFor ?? [])])];
    specs.set(name, {
      name,
      status: entry.status ?? (requiredFor.length > 0 ? "required" : "unknown"),
      description: entry.description,
      requiredFor,
      replacedBy: entry.replacedBy,
      keepOn: entry.keepOn?.flatMap((platform) => selectors.platforms(platform) ?? []) ?? [],
      url: data.sources[entry.source ?? ""]?.url,
    });
  }

  return {
    betas: [...specs.values()],
    beta: (name) => specs.get(name),
    betaCovers(sent, needed) {
      if (sent === needed) return true;
      const series = entries.get(needed)?.coveredByLater ? SERIES.exec(needed)?.[1] : undefined;
      return series !== undefined && SERIES.exec(sent)?.[1] === series && sent > needed;
    },
  };
}
