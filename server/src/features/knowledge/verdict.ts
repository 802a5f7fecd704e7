import type { Catalog, ModelSpec, Support, ToolSpec } from "../../catalog/types";
import { type CardContext, mainPlatform } from "./context";
import { code, prose } from "./markdown";
import { namePlatforms } from "./summaries";

const HEADLINES: Readonly<Record<Support["status"], string>> = {
  yes: "Supported on",
  degraded: "Limited on",
  no: "Refused on",
  unlisted: "Not listed for",
  unknown: "Support unknown on",
};

/** Markdown. */
export interface Verdict {
  /** Such as "Refused on Claude Opus 5.6.", in bold. */
  readonly headline: string;
  readonly note?: string;
  /** Where the tool does not run: a version that does. */
  readonly fitting?: string;
}

/** Whether the tool runs in this request. Models with the same answer share a verdict. */
export function verdicts(catalog: Catalog, tool: ToolSpec, context: CardContext): Verdict[] {
  const { platforms = [], models = [] } = context;
  const onPlatforms = platforms.map((platform) => catalog.platformSupport(tool, platform));
  if (platforms.length > 0 && onPlatforms.every((support) => support.status === "no")) {
    const note = onPlatforms[0]?.note;
    return [{ headline: `**Not available on ${namePlatforms(catalog, platforms)}.**`, note: note && prose(note) }];
  }

  const groups = new Map<string, ModelVerdict & { labels: string[] }>();
  for (const model of models) {
    const verdict = modelVerdict(catalog, tool, model, context);
    const key = JSON.stringify(verdict);
    groups.set(key, { ...verdict, labels: [...(groups.get(key)?.labels ?? []), prose(model.label)] });
  }
  return [...groups.values()].map(({ lead, labels, where, note, fitting }) => ({
    headline: `**${lead} ${labels.join(", ")}${where}.**`,
    note,
    fitting,
  }));
}

interface ModelVerdict extends Omit<Verdict, "headline"> {
  readonly lead: string;
  /** The platform, where the request may go to one that answers differently. */
  readonly where: string;
}

function modelVerdict(catalog: Catalog, tool: ToolSpec, model: ModelSpec, context: CardContext): ModelVerdict {
  const platform = mainPlatform(context);
  if (catalog.lifecycle(model, platform, context.today).state === "retired") {
    return { lead: "Retired model:", where: "", note: "Requests to it fail, whatever the tool." };
  }
  const { status, note } = supportInRequest(catalog, tool, model, context);
  const candidates = context.platforms?.length ? context.platforms : catalog.platforms.map(({ id }) => id);
  const onMain = catalog.modelSupport(tool, model, platform).status;
  const differs = candidates.some((other) => catalog.modelSupport(tool, model, other).status !== onMain);
  const fitting = catalog
    .versions(tool.family)
    .findLast((other) => catalog.modelSupport(other, model, platform).status === "yes");
  const unsourced = status === "unknown" ? `No source as of ${catalog.date} says either way.` : undefined;
  return {
    lead: HEADLINES[status],
    where: differs ? ` (${namePlatforms(catalog, [platform])})` : "",
    note: note ? prose(note) : unsourced,
    fitting: (status === "no" || status === "unlisted") && fitting ? code(fitting.type) : undefined,
  };
}

/** A tool that is called from code by default is `degraded` only once it is made direct. Until then it fails. */
export function supportInRequest(catalog: Catalog, tool: ToolSpec, model: ModelSpec, context: CardContext): Support {
  const support = catalog.modelSupport(tool, model, mainPlatform(context));
  const fromCode = (callers: readonly string[]): boolean => callers.some((caller) => caller !== "direct");
  if (support.status !== "degraded" || !fromCode(tool.defaultCallers)) return support;
  if (fromCode(context.callers ?? tool.defaultCallers)) return { ...support, status: "no" };
  return { ...support, note: "It is called directly, so it runs without dynamic filtering." };
}
