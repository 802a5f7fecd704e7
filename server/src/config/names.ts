/** What to tell a user who declares a model or platform that does not exist. */
import { readModelId } from "../catalog/models";
import type { Catalog } from "../catalog/types";
import { code, listOf, nearest } from "../wording/words";
import { platformNames } from "./schema";

/** Why an id names no model. Such an id is left out, so that it masks nothing. */
export function modelProblem(id: string, catalog: Catalog): string | undefined {
  const match = catalog.matchModel(id);
  if (match?.spec) return undefined;
  const ids = catalog.models.flatMap((model) => [model.id, ...model.aliases]);
  const name = id.slice(Math.max(id.indexOf("claude-"), 0));
  const intended = nearest(name, ids) ?? nearest(`claude-${id}`, ids);
  if (match && mayBeNewer(name, intended, catalog)) return undefined;
  const advice = intended
    ? `Did you mean ${code(intended)}?`
    : "To use a name of your own, add it under `catalog.models` in toolvet.json.";
  return `${code(id)} is not a Claude model id. ${advice}`;
}

/** For an id without a problem: that the catalog has no facts on it. It stays in force. */
export function modelNotice(id: string, catalog: Catalog): string | undefined {
  if (catalog.matchModel(id)?.spec || modelProblem(id, catalog)) return undefined;
  return `${code(id)} is newer than our data of ${catalog.date}, so nothing is checked against it. You can describe it under \`catalog.models\` in toolvet.json.`;
}

/** It is no slip for its neighbour, and no model of its family is later. */
function mayBeNewer(name: string, neighbour: string | undefined, catalog: Catalog): boolean {
  const { family, generation = 0 } = readModelId(name);
  const relatives = catalog.models.filter((model) => model.family === family);
  const digits = (id: string): string => id.replace(/\D/g, "");
  const hasSameDigits = neighbour !== undefined && digits(name) === digits(neighbour);
  const isSlip = hasSameDigits && (relatives.length === 0 || readModelId(neighbour).family === family);
  return !isSlip && relatives.every((model) => (model.generation ?? 0) <= generation);
}

export function platformProblem(name: string, catalog: Catalog): string | undefined {
  if (catalog.resolvePlatform(name)) return undefined;
  const names = platformNames(catalog);
  const intended = nearest(name, names);
  return `There is no platform ${code(name)}. ${intended ? `Did you mean ${code(intended)}?` : `Use ${listOf(names, "or")}.`}`;
}
