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
  | "cautions"
  | "adaptingReleases"
>;

interface Place {
  readonly model?: ModelSpec;
  readonly platform?: PlatformId;
}

const UNKNOWN: Support = { status: "unknown" };

export function supportQueries(
  data: CatalogData,
  tools: ReadonlyMap<string, ToolEntry>,
  models: ReadonlyMap<string, ModelEntry>,
  selectors: Selectors,
): SupportQueries {
  function holdsAt(row: Pick<Cell, "models" | "platforms">, { model, platform }: Place): boolean {
    const isOn = (name: string): boolean =>
      platform !== undefined && (selectors.platforms(name) ?? []).includes(platform);
    return (
      (!row.models || (model !== undefined && selectors.selects(row.models, model))) &&
      (row.platforms?.some(isOn) ?? true)
    );
  }

  function lookUp(cells: readonly Cell[] = [], at: Place, page?: string): Support {
    const cell = cells.find((row) => holdsAt(row, at));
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
    cautions: (model, platforms, families) =>
      data.cautions
        .filter((row) => !row.family || families.includes(row.family))
        .filter((row) => [undefined, ...platforms].some((platform) => holdsAt(row, { model, platform })))
        .map(({ note }) => note),
    adaptingReleases: (framework, parameter, model) =>
      data.frameworks
        .find(({ id }) => id === framework)
        ?.adaptations?.find((row) => row.parameters.includes(parameter) && holdsAt(row, { model }))?.releases,
    advisorPair: (executor, advisor) => lookUpPair(data.advisors, executor, advisor),
    fallbackPair: (model, fallback) => lookUpPair(data.fallbacks, model, fallback),
  };
}
