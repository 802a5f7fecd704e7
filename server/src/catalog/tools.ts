import type { CatalogData, ToolEntry } from "./entries";
import type { FieldSpec, ToolSpec } from "./types";

const DATE_SUFFIX = /_(\d{8})$/;

/** A type without its date: `computer_toolset` for `computer_toolset_20260801`. */
export function typePrefix(type: string): string {
  return type.replace(DATE_SUFFIX, "");
}

/** The tool entries by type, each filled in from the entry that it is `like` or an alias of. */
export function resolveTools(entries: readonly ToolEntry[]): Map<string, ToolEntry> {
  const resolved = new Map<string, ToolEntry>();
  const siblings = new Map<string, ToolEntry>();
  for (const entry of entries) {
    const prefix = typePrefix(entry.type);
    const base = resolved.get(entry.like ?? entry.aliasOf ?? "");
    const merged = { ...(base ?? familyTraits(siblings.get(prefix))), aliasOf: undefined, ...entry };
    const { corrections, models = [], platforms = [] } = merged;
    const tool = {
      ...merged,
      corrections: undefined,
      models: [...(corrections?.models ?? []), ...models],
      platforms: [...(corrections?.platforms ?? []), ...platforms],
    };
    resolved.set(entry.type, tool);
    siblings.set(prefix, tool);
  }
  return resolved;
}

/** What a new version can be assumed to share with the one before it. Its fields, headers and support cannot. */
function familyTraits(sibling: ToolEntry | undefined): Partial<ToolEntry> {
  if (!sibling) return {};
  const { family, name, executedBy, docs } = sibling;
  return { family, name, executedBy, docs };
}

/** Specs by family, in the order in which the families first appear, and oldest version first. */
export function toolSpecs(entries: Iterable<ToolEntry>, data: CatalogData, urlOf: UrlOf): ToolSpec[] {
  const specs = Array.from(entries, (entry) => toolSpec(entry, data, urlOf));
  const families = [...new Set(specs.map((spec) => spec.family))];
  const age = (spec: ToolSpec): number => Number(DATE_SUFFIX.exec(spec.aliasOf ?? spec.type)?.[1] ?? 0);
  return specs.sort((a, b) => families.indexOf(a.family) - families.indexOf(b.family) || age(a) - age(b));
}

type UrlOf = (source: string) => string;

function toolSpec(entry: ToolEntry, data: CatalogData, urlOf: UrlOf): ToolSpec {
  const { type, betas = {} } = entry;
  return {
    type,
    family: entry.family ?? typePrefix(type),
    date: DATE_SUFFIX.exec(type)?.[1],
    aliasOf: entry.aliasOf,
    name: entry.name === undefined ? typePrefix(type) : entry.name,
    executedBy: entry.executedBy ?? "unknown",
    patterns: entry.patterns ?? [],
    adds: entry.adds ?? "",
    notes: entry.notes ?? [],
    fields: entry.fields && fieldSpecs(entry.fields, data),
    betas: {
      anyOf: betas.anyOf ?? [],
      certain: betas.certain ?? true,
      noLongerNeeded: betas.noLongerNeeded ?? [],
      refused: betas.refused ?? [],
    },
    docs: urlOf(entry.docs ?? "tool-reference"),
    price: entry.price,
    upgradeTo: entry.upgradeTo,
    contract: entry.contract ?? entry.aliasOf ?? type,
    onLeaving: entry.onLeaving,
    onAdopting: entry.onAdopting,
    contractMarkers: entry.contractMarkers ?? [],
    defaultCallers: entry.defaultCallers ?? ["direct"],
    servesCallers: entry.servesCallers ?? [],
    degradesTo: entry.degradesTo,
    toolset: entry.toolset,
  };
}

/** The wire name of a key of the field table: `configs` for `configs/mcp`. */
export function fieldName(key: string): string {
  return key.replace(/\/.*/, "");
}

/** A key that the field table lacks stands for an optional field of any kind. */
export function fieldSpecs(keys: readonly string[], data: CatalogData): Record<string, FieldSpec> {
  // No prototype, so that looking up a user's key such as `constructor` finds nothing.
  const specs: Record<string, FieldSpec> = Object.create(null);
  for (const key of keys) {
    const { kind = "unknown", notInSdk: _, ...rest } = data.fields[key] ?? {};
    specs[fieldName(key)] = { kind, required: false, nullable: kind === "unknown", ...rest };
  }
  return specs;
}
