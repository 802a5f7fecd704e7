import { groupBy } from "../values/group";
import { availabilityQueries } from "./availability";
import { betaQueries } from "./betas";
import type { CatalogData } from "./entries";
import { factorySpecs } from "./factories";
import { createModelMatcher } from "./match-model";
import { createTypeMatcher } from "./match-type";
import { indexModels, modelSpecs } from "./models";
import { createSelectors } from "./selectors";
import { slipQueries } from "./slips";
import { supportQueries } from "./support";
import { tokenQueries } from "./tokens";
import { fieldSpecs, resolveTools, toolSpecs } from "./tools";
import type { Catalog } from "./types";

export function createCatalog(data: CatalogData): Catalog {
  function url(source: string): string {
    const found = data.sources[source]?.url;
    if (found === undefined) throw new Error(`The catalog has no page for the source "${source}".`);
    return found;
  }

  const toolEntries = resolveTools(data.tools);
  const tools = toolSpecs(toolEntries.values(), data, url);
  const toolsByType = new Map(tools.map((spec) => [spec.type, spec]));
  const versions = groupBy(
    tools.filter((spec) => !spec.aliasOf),
    (spec) => spec.family,
  );

  const modelEntries = new Map(data.models.map((entry) => [entry.id, entry]));
  const models = modelSpecs(data.models);
  const modelsById = indexModels(models);
  const selectors = createSelectors(data, modelsById);

  const betas = betaQueries(data, tools, selectors);

  return {
    date: data.date,
    sources: data.sources,
    constraints: data.constraints,
    tools,
    models,
    modelFamilies: [...new Set(models.map(({ family }) => family))],
    platforms: data.platforms.map(({ id, label, group }) => ({ id, label, group })),
    factories: factorySpecs(data.frameworks),
    customToolFields: fieldSpecs(data.customTool, data),
    tool: (type) => toolsByType.get(type),
    versions: (family) => versions.get(family) ?? [],
    matchType: createTypeMatcher(tools, data),
    matchModel: createModelMatcher(modelsById, data.platforms),
    resolvePlatform: (name) => selectors.platforms(name.toLowerCase().replaceAll("-", "_")),
    url,
    ...availabilityQueries(data, modelEntries, selectors, url),
    ...supportQueries(data, toolEntries, modelEntries, selectors),
    ...betas,
    ...slipQueries(
      modelsById,
      betas.betas.map(({ name }) => name),
      data.date,
    ),
    ...tokenQueries(data, selectors),
  };
}
