import { addTo } from "../values/group";
import { getOrCompute } from "../values/memo";
import type { CatalogData, ModelSelector } from "./entries";
import type { ModelSpec, PlatformId } from "./types";

const GENERATION_RANGE = /^(\d+(?:\.\d+)?)?\.\.(\d+(?:\.\d+)?)?$/;

/** Resolves the short forms in which the data names models and platforms. */
export interface Selectors {
  models(selector: ModelSelector): readonly ModelSpec[];
  selects(selectors: readonly ModelSelector[], model: ModelSpec): boolean;
  platforms(name: string): readonly PlatformId[] | undefined;
  /** The value for a platform, in a table whose keys are platform ids or short names. */
  forPlatform<T>(table: Readonly<Record<string, T>> | undefined, platform: PlatformId): T | undefined;
}

export function createSelectors(data: CatalogData, modelsById: ReadonlyMap<string, ModelSpec>): Selectors {
  const platformsByName = new Map<string, PlatformId[]>();
  for (const { id, aliases } of data.platforms) {
    for (const name of [id, ...aliases]) addTo(platformsByName, name, id);
  }
  const selected = new WeakMap<readonly ModelSelector[], Set<string>>();

  function models(selector: ModelSelector): ModelSpec[] {
    if (selector.startsWith("@")) {
      const group = selector.slice(1);
      return Object.hasOwn(data.groups, group) ? (data.groups[group] ?? []).flatMap(models) : [];
    }
    const range = GENERATION_RANGE.exec(selector);
    if (!range) return [modelsById.get(selector) ?? []].flat();
    const [from, to] = [Number(range[1] ?? 0), Number(range[2] ?? Infinity)];
    return [...new Set(modelsById.values())].filter(
      ({ generation }) => generation !== undefined && generation >= from && generation <= to,
    );
  }

  return {
    models,
    selects(selectors, model) {
      const ids = getOrCompute(selected, selectors, () => new Set(selectors.flatMap(models).map((spec) => spec.id)));
      return ids.has(model.id);
    },
    platforms: (name) => platformsByName.get(name),
    forPlatform: (table, platform) =>
      Object.entries(table ?? {}).find(([name]) => platformsByName.get(name)?.includes(platform))?.[1],
  };
}
