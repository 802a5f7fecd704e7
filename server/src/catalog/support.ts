import type { CatalogData, Cell, ModelEntry, PairTable, ToolEntry } from "./entries";
import type { Selectors } from "./selectors";
import type { Catalog, ModelSpec, PlatformId, Support, ToolSpec } from "./types";

type SupportQueries = Pick<
  Catalog,
  | "modelSupport"
  | "platformSupport"
  | "featureLabel"
  | "featureOnModel"
  | "featureOnPlatform"
  | "advisorPair"
  | "fallbackPair"
>;

const UNKNOWN: Support = { status: "unknown" };

export function supportQueries(
  data: CatalogData,
  tools: ReadonlyMap<string, ToolEntry>,
  models: ReadonlyMap<string, ModelEntry>,
  selectors: Selectors,
): SupportQueries {
  function lookUp(
    cells: readonly Cell[] = [],
    at: { model?: ModelSpec; platform?: PlatformId },
    page?: string,
  ): Support {
    const { model, platform } = at;
    const cell = cells.find(
      (row) =>
        (!row.models || (model && selectors.selects(row.models, model))) &&
        (!row.platforms || (platform && row.platforms.some((name) => selectors.platforms(name)?.includes(platform)))),
    );
    if (!cell) return UNKNOWN;
    return { status: cell.status, note: cell.note, url: data.sources[cell.source ?? ""]?.url ?? page };
  }

  function lookUpPair({ pairs, considered, source }: PairTable, model: ModelSpec, other: ModelSpec): Support {
    const url = data.sources[source]?.url;
    const row = pairs.find((pair) => selectors.selects(pair.models, model));
    if (!row) return UNKNOWN;
    if (selectors.selects(row.takes, other)) return { status: "yes", url };
    return selectors.selects(considered, other) ? { status: "no", url } : UNKNOWN;
  }

  function declaredByModel(tool: ToolSpec, model: ModelSpec): Support | undefined {
    const { takes, refuses } = models.get(model.id) ?? {};
    const isTool = (type: string): boolean => type === tool.type || type === tool.aliasOf;
    if (refuses?.some(isTool)) return { status: "no", url: tool.docs };
    return takes?.some(isTool) ? { status: "yes", url: tool.docs } : undefined;
  }

  return {
    modelSupport: (tool, model, platform) =>
      declaredByModel(tool, model) ?? lookUp(tools.get(tool.type)?.models, { model, platform }, tool.docs),
    platformSupport: (tool, platform) => lookUp(tools.get(tool.type)?.platforms, { platform }, tool.docs),
    featureLabel: (feature) => data.features[feature].label,
    featureOnModel: (feature, model, platform) => lookUp(data.features[feature].models, { model, platform }),
    featureOnPlatform: (feature, platform) => lookUp(data.features[feature].platforms, { platform }),
    advisorPair: (executor, advisor) => lookUpPair(data.advisors, executor, advisor),
    fallbackPair: (model, fallback) => lookUpPair(data.fallbacks, model, fallback),
  };
}
