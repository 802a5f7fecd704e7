/** What a change of model brings that no rule can find in the source. */
import { groupBy } from "../../values/group";
import { code } from "../../wording/words";
import type { Migration } from "./migration";
import type { Sent } from "./survey";

export function noteCautions(migration: Migration, changed: readonly Sent[], all: readonly Sent[]): void {
  noteTiers(migration, changed, all);
  const { target } = migration;
  const general = new Set<string>();
  for (const id of changed) {
    const { written, match, file, platforms, families, tightLimit } = id;
    const doubt = cloudDoubt(id, target.label);
    if (doubt) migration.note("review", written.at, doubt, written.at);
    const thinks = (spec = target): boolean =>
      file.catalog.featureOnModel("thinking_by_default", spec).status === "yes";
    if (tightLimit && match.spec && thinks() && !thinks(match.spec)) {
      const message = `${target.label} thinks by default, and that counts toward \`max_tokens\`. This limit may leave no room for the answer.`;
      migration.note("caution", tightLimit, message, written.at);
    }
    const before = match.spec ? file.catalog.cautions(match.spec, platforms, families) : [];
    for (const caution of file.catalog.cautions(target, platforms, families)) {
      if (general.has(caution) || before.includes(caution)) continue;
      general.add(caution);
      migration.note("caution", written.at, `${target.label} ${caution}`, written.at);
    }
  }
}

function noteTiers(migration: Migration, changed: readonly Sent[], all: readonly Sent[]): void {
  const { target } = migration;
  const joined = [...changed, ...all.filter(({ role, match }) => role === "model" && migration.isTarget(match))];
  const tiers = groupBy(joined, ({ match }) => match.spec?.family ?? target.family);
  for (const { written, match } of changed) {
    if (!match.spec || match.spec.family === target.family) continue;
    const merger =
      tiers.size > 1 ? " Calls that went to different tiers now go to one; `--from` moves only some models." : "";
    const message = `This moves ${match.spec.label} to ${target.label}, another tier with another price and speed.${merger}`;
    migration.note("tier", written.at, message, written.at);
  }
}

/** The catalog has a cloud's base ids, and cannot know an account's regions or deployments. */
function cloudDoubt({ match, platforms }: Sent, label: string): string | undefined {
  if (platforms.length > 0 && platforms.every((platform) => platform.startsWith("foundry")))
    return `On Foundry this names a deployment. See that one of ${label} has this name.`;
  const isMantle = platforms.length > 0 && !platforms.includes("bedrock_runtime");
  if (!match.platforms.includes("bedrock_runtime") || isMantle || match.prefix === "global.") return undefined;
  const how = match.prefix ? `under ${code(match.prefix)}` : "without a region prefix";
  return `Check that Bedrock offers ${label} ${how}, or use \`global.\` if requests may go to any region.`;
}
