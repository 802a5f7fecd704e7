/** What to tell a user who declares a model or platform that does not exist. */
import type { Catalog } from "../catalog/types";
import { code, listOf, nearest } from "../wording/words";
import { platformNames } from "./schema";

export function modelProblem(id: string, catalog: Catalog): string | undefined {
  if (catalog.matchModel(id)) return undefined;
  const ids = catalog.models.flatMap((model) => [model.id, ...model.aliases]);
  const intended = nearest(id, ids) ?? nearest(`claude-${id}`, ids);
  const advice = intended
    ? `Did you mean ${code(intended)}?`
    : "To use a name of your own, add it under `catalog.models` in toolvet.json.";
  return `${code(id)} is not a Claude model id. ${advice}`;
}

export function platformProblem(name: string, catalog: Catalog): string | undefined {
  if (catalog.resolvePlatform(name)) return undefined;
  const names = platformNames(catalog);
  const intended = nearest(name, names);
  return `There is no platform ${code(name)}. ${intended ? `Did you mean ${code(intended)}?` : `Use ${listOf(names, "or")}.`}`;
}
