import type { Catalog, ModelMatch, ModelSpec, PlatformId } from "../catalog/types";

/**
 * The id of `target` in the spelling of `match`, its prefix kept. Undefined where the catalog lacks that spelling.
 * `shown` are the platforms that the source shows, since several share a spelling for some models and not for others.
 */
export function respellModel(
  match: ModelMatch,
  target: ModelSpec,
  catalog: Catalog,
  shown: readonly PlatformId[] = [],
): string | undefined {
  const narrowed = match.platforms.filter((platform) => shown.includes(platform));
  const possible = narrowed.length > 0 ? narrowed : match.platforms;
  const platforms = possible.includes("claude_api") ? ["claude_api"] : possible;
  const id = platforms.map((platform) => catalog.spell(target, platform)).find((spelled) => spelled !== undefined);
  // A user's catalog may give an id with a prefix, which gives way to the one that is written.
  return id && match.prefix + id.slice(catalog.matchModel(id)?.prefix.length ?? 0);
}
