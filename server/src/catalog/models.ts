import type { ModelEntry } from "./entries";
import type { ModelSpec } from "./types";

// The generation follows the family since 4 (`opus-4-6`) and came before it until then (`3-7-sonnet`).
const MODEL_ID = /^claude-(?:([a-z]+)-)?(\d{1,2})(?:[-.](\d))?(?!\d)(?:-([a-z]+))?/;

/** The family and generation that an id spells out. */
export function readModelId(id: string): { family: string; generation?: number } {
  const [, before, major, minor = "0", after] = MODEL_ID.exec(id) ?? [];
  if (major === undefined) return { family: /^claude-([a-z]+)/.exec(id)?.[1] ?? id };
  return { family: before ?? after ?? "claude", generation: Number(`${major}.${minor}`) };
}

/** Specs, newest first. The data is in that order already, and a user's model goes before the first older one. */
export function modelSpecs(entries: readonly ModelEntry[]): ModelSpec[] {
  const specs: ModelSpec[] = [];
  for (const entry of entries) {
    const spec = modelSpec(entry);
    const { generation } = spec;
    const isUsers = entry.sources === undefined && generation !== undefined;
    const older = isUsers ? specs.findIndex((other) => (other.generation ?? generation) < generation) : -1;
    specs.splice(older < 0 ? specs.length : older, 0, spec);
  }
  return specs;
}

function modelSpec(entry: ModelEntry): ModelSpec {
  const read = readModelId(entry.id);
  const { family = read.family, generation = read.generation } = entry;
  return {
    id: entry.id,
    aliases: entry.aliases ?? [],
    label: entry.label ?? modelLabel(entry.id, family, generation),
    family,
    generation,
    contextWindow: entry.contextWindow,
    replacement: entry.replacement,
    restricted: entry.restricted ?? false,
  };
}

function modelLabel(id: string, family: string, generation: number | undefined): string {
  if (!id.startsWith("claude-")) return id;
  const words = generation === undefined ? id.split("-") : [...new Set(["claude", family]), String(generation)];
  return words.map((word) => word.charAt(0).toUpperCase() + word.slice(1)).join(" ");
}

/** The specs by id and by alias. */
export function indexModels(specs: readonly ModelSpec[]): Map<string, ModelSpec> {
  return new Map(specs.flatMap((spec) => [spec.id, ...spec.aliases].map((id) => [id, spec])));
}
