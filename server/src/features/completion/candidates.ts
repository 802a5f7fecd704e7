/** Ranks the tool types by how well each suits a request. */

import type { Catalog, ToolSpec } from "../../catalog/types";
import { isCodeCaller } from "../../requests/tools";
import { platformLabel } from "../../requests/verdicts";
import { getOrAdd, getOrCompute } from "../../values/memo";
import type { Written } from "../../values/value";
import type { Setting } from "../cursor";
import { mainPlatform } from "../knowledge";
import type { Completion } from "./item";
import type { ClashFinder } from "./neighbours";

export interface Candidate extends Pick<Completion, "mark" | "isUnsuitable"> {
  readonly spec: ToolSpec;
  readonly rank: number;
  /** The model takes it only with direct calls. */
  readonly needsDirect: boolean;
}

export type Field = readonly [key: string, value: Written];

const RANKS = { suitable: 0, undocumented: 1, limited: 2, outdated: 3, doubtful: 4, refused: 5 } as const;

/** By the models and platform, which stay the same from one keystroke to the next. */
const judgedByCatalog = new WeakMap<Catalog, Map<string, readonly Candidate[]>>();

export function candidates(catalog: Catalog, setting: Setting, clashOf?: ClashFinder): Candidate[] {
  const judged = getOrAdd(
    getOrCompute(judgedByCatalog, catalog, () => new Map()),
    [mainPlatform(setting), ...setting.models.map(({ id }) => id)].join(),
    () => newestFirst(catalog).map((spec) => judge(spec, catalog, setting)),
  );
  return judged
    .map((candidate): Candidate => {
      const { spec, needsDirect, rank } = candidate;
      const clash = rank < RANKS.refused && clashOf?.(spec, needsDirect);
      return clash
        ? { spec, rank: RANKS.doubtful, mark: `clashes with ${clash}`, isUnsuitable: true, needsDirect }
        : candidate;
    })
    .sort((one, other) => one.rank - other.rank);
}

/** What an entry of this type needs besides its type. */
export function companions({ spec: { name, fields = {} }, needsDirect }: Candidate): Field[] {
  const needed = new Map<string, Written>(name === null ? [] : [["name", name]]);
  for (const key in fields) if (fields[key]?.required) needed.set(key, fields[key].sample as Written);
  if (needsDirect) needed.set("allowed_callers", ["direct"]);
  return [...needed];
}

function newestFirst(catalog: Catalog): ToolSpec[] {
  return [...new Set(catalog.tools.map(({ family }) => family))].flatMap((family) => [
    ...catalog.versions(family).toReversed(),
    ...catalog.tools.filter((spec) => spec.family === family && spec.aliasOf),
  ]);
}

function judge(spec: ToolSpec, catalog: Catalog, setting: Setting): Candidate {
  const { models } = setting;
  const platform = mainPlatform(setting);
  const modelWith = (status: string): string | undefined =>
    models.find((model) => catalog.modelSupport(spec, model, platform).status === status)?.label;
  const needsDirect =
    spec.defaultCallers.some(isCodeCaller) &&
    models.some((model) => catalog.featureOnModel("programmatic_calls", model).status === "no");
  const isLegacy = spec.patterns.includes("legacy");
  const isOutdated = isLegacy || (models.length === 0 && spec.upgradeTo !== undefined);
  const isOffPlatform = catalog.platformSupport(spec, platform).status === "no";
  const marks: readonly (readonly [rank: number, mark: string | false | undefined])[] = [
    [RANKS.refused, isOffPlatform && `not on ${platformLabel([platform], catalog)}`],
    [RANKS.refused, modelWith("no") && `not for ${modelWith("no")}`],
    [RANKS.doubtful, modelWith("unlisted") && `not listed for ${modelWith("unlisted")}`],
    [RANKS.outdated, isOutdated && (isLegacy ? "legacy" : "for older models")],
    [RANKS.limited, modelWith("degraded") && `limited on ${modelWith("degraded")}`],
  ];
  const [rank, mark] = marks.find(([, text]) => text) ?? [
    modelWith("unknown") && catalog.versions(spec.family).length > 1 ? RANKS.undocumented : RANKS.suitable,
  ];
  return { spec, rank, mark: mark || undefined, isUnsuitable: rank >= RANKS.doubtful || isLegacy, needsDirect };
}
