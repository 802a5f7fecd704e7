import type { Catalog, Feature, ModelSpec, Support } from "../../catalog/types";
import { type CardContext, mainPlatform } from "./context";
import { bullets, code, docsLink, labelled, paragraphs, prose, sentences } from "./markdown";
import { namePlatforms, STATUS_WORDS } from "./summaries";

const SHOWN_FEATURES: readonly Feature[] = [
  "programmatic_calls",
  "forced_tool_choice",
  "async_tools",
  "nonstandard_strict_keywords",
  "sampling_parameters",
  "manual_thinking",
  "disabled_thinking",
  "prefill",
];

/** A model's state, and which tools and features it takes. */
export function modelCard(catalog: Catalog, model: ModelSpec, context: CardContext): string {
  const platform = mainPlatform(context);
  const tools = catalog.tools.filter(
    (tool) => !tool.aliasOf && catalog.platformSupport(tool, platform).status !== "no",
  );
  const types = (status: Support["status"]): string =>
    tools
      .filter((tool) => catalog.modelSupport(tool, model, platform).status === status)
      .map((tool) => code(tool.type))
      .join(", ");
  const features = SHOWN_FEATURES.flatMap((feature) => {
    const { status } = catalog.featureOnModel(feature, model);
    return status === "unknown" ? [] : [`${catalog.featureLabel(feature)}: ${STATUS_WORDS[status]}`];
  });
  const lifecycle = catalog.lifecycle(model, platform, context.today);
  const isRetired = lifecycle.state === "retired";

  return paragraphs([
    sentences([
      `**${prose(model.label)}** (${[model.id, ...model.aliases].map(code).join(", ")}).`,
      state(catalog, model, context),
      model.restricted && "Only some organisations can use it.",
    ]),
    !isRetired &&
      bullets([
        labelled("Context window", model.contextWindow?.toLocaleString("en-US").concat(" tokens")),
        labelled("Takes", types("yes")),
        labelled("Takes with limits", types("degraded")),
        labelled("Refuses", types("no")),
        labelled("Not listed for it", types("unlisted")),
        labelled("Features", features.join("; ")),
      ]),
    !isRetired && types("unknown") && "For other tools, no source says either way.",
    `${docsLink(lifecycle.date || isRetired ? lifecycle.url : catalog.url("models-overview"))} · facts as of ${catalog.date}`,
  ]);
}

function state(catalog: Catalog, model: ModelSpec, context: CardContext): string {
  const platform = mainPlatform(context);
  const { state, date } = catalog.lifecycle(model, platform, context.today);
  const where = namePlatforms(catalog, [platform]);
  if (state === "active") return `Active on ${where}.`;
  if (state === "unknown") return `${where} keeps its own retirement schedule.`;
  const stillServed = catalog.platforms
    .map(({ id }) => id)
    .filter((id) => catalog.lifecycle(model, id, context.today).state === "active");
  return sentences([
    `**${state === "retired" ? "Retired" : "Retires"}${date ? ` on ${prose(date)}` : ""}** (${where}).`,
    stillServed.length > 0 && `Still served on ${namePlatforms(catalog, stillServed)}.`,
    model.replacement && `Its replacement is ${code(model.replacement)}.`,
  ]);
}
