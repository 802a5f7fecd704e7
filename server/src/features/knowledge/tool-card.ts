import type { Catalog, ToolSpec } from "../../catalog/types";
import { type CardContext, mainPlatform } from "./context";
import {
  bullets,
  code,
  docsLink,
  hoverTable,
  labelled,
  lines,
  type Optional,
  paragraphs,
  prose,
  sentences,
  table,
} from "./markdown";
import { PATTERNS } from "./patterns";
import { headerSummary, modelSummary, platformSummary, STATUS_WORDS, shortLabel } from "./summaries";
import { supportInRequest, verdicts } from "./verdict";

const RUN_BY = { server: "run by Anthropic", client: "run by your program", unknown: undefined };

/** All that is known of a tool version. */
export function toolCard(catalog: Catalog, tool: ToolSpec, context: CardContext): string {
  const runBy = RUN_BY[tool.executedBy];
  const hasSiblings = catalog.versions(tool.family).length > 1;
  return paragraphs([
    lines(
      verdicts(catalog, tool, context).map(({ headline, note, fitting }) =>
        sentences([headline, note, fitting && !note?.includes(fitting) && `${fitting} works on this model.`]),
      ),
    ),
    sentences([
      `${code(tool.type)} (${docsLink(tool.docs)})${runBy ? `, ${runBy}` : ""}.`,
      tool.aliasOf && `An alias of ${code(tool.aliasOf)}.`,
      !hasSiblings && soleVersion(tool),
    ]),
    hasSiblings && table(...versionTable(catalog, tool, context)),
    bullets([
      ...(hasSiblings ? relations(catalog, tool, context) : []),
      labelled("Header", `${headerSummary(tool)}.`),
      labelled("Price", tool.price && prose(tool.price)),
      labelled("Models", `${modelSummary(catalog, tool, mainPlatform(context), context.today)}.`),
      labelled("Platforms", `${platformSummary(catalog, tool)}.`),
    ]),
    sentences([...tool.notes.map(prose), `Facts as of ${catalog.date}.`]),
  ]);
}

export interface GlanceOptions {
  /** The editor shows a finding above it, which has the details and leaves little room. */
  readonly isBesideFinding: boolean;
  /** What opens the full card. */
  readonly cardUrl?: string;
}

/** Answers "should I switch?" in a hover: the verdict, the versions and a line of facts, and then the fine points. */
export function toolGlance(catalog: Catalog, tool: ToolSpec, context: CardContext, options: GlanceOptions): string {
  const found = verdicts(catalog, tool, context);
  const [commonest = ""] = modelSummary(catalog, tool, mainPlatform(context), context.today).split("; ");
  const hasSiblings = catalog.versions(tool.family).length > 1;
  const versions = versionTable(catalog, tool, context);
  // Otherwise the fine points name the pattern, and explain it.
  const pattern = options.isBesideFinding && tool.patterns[0] && PATTERNS[tool.patterns[0]].name;
  const finePoints = [...found.map(({ note }) => note), ...(hasSiblings ? relations(catalog, tool, context) : [])];
  return paragraphs([
    found.length > 0
      ? sentences(found.flatMap(({ headline, fitting }) => [headline, fitting && `Use ${fitting}.`]))
      : `**${commonest.charAt(0).toUpperCase()}${commonest.slice(1)}.**`,
    hasSiblings ? hoverTable(...(options.isBesideFinding ? folded(versions) : versions)) : soleVersion(tool),
    [pattern, factsLine(tool, options.cardUrl)].filter(Boolean).join(" · "),
    !options.isBesideFinding && sentences(finePoints),
    !options.isBesideFinding && sentences(tool.notes.map(prose)),
  ]);
}

/** One line: its header, its price, and where to read on. */
export function factsLine(tool: ToolSpec, cardUrl?: string): string {
  const [beta] = tool.betas.anyOf;
  const facts = [
    tool.aliasOf && `Alias of ${code(tool.aliasOf)}`,
    beta ? `Header ${code(beta)}${tool.betas.certain ? "" : " (disputed)"}` : "No header",
    tool.price && prose(tool.price.replace(/(?:[.,;] | \(|\.$).*/, "")),
    cardUrl && `[Full card](${cardUrl} "All that Toolvet knows of this tool")`,
    `[Docs](${tool.docs})`,
  ];
  return facts.filter(Boolean).join(" · ");
}

/** How it relates to its other versions, and what an upgrade would change. */
function relations(catalog: Catalog, tool: ToolSpec, context: CardContext): Optional[] {
  const upgrade = catalog.tool(tool.upgradeTo ?? "");
  const refusing = context.models?.find(
    (model) => upgrade && supportInRequest(catalog, upgrade, model, context).status === "no",
  );
  const changes =
    upgrade && !refusing && upgrade.contract !== tool.contract ? [tool.onLeaving, upgrade.onAdopting] : [];
  const target = upgrade && `${code(upgrade.type)}${refusing ? `, which ${prose(refusing.label)} refuses` : ""}.`;
  return [
    ...tool.patterns.map((pattern) => labelled(PATTERNS[pattern].name, PATTERNS[pattern].meaning)),
    labelled("Upgrade", sentences([target, ...changes.map((change) => change && prose(change))])),
  ];
}

function soleVersion(tool: ToolSpec): string {
  const versionedByHeader = tool.date === undefined && tool.betas.anyOf.length > 0;
  return sentences([
    tool.adds && `${prose(tool.adds.replace(/\.$/, ""))}.`,
    versionedByHeader ? "**Undated:** the header selects its version." : "**The only version.**",
  ]);
}

type Table = [header: string[], rows: string[][]];

function versionTable(catalog: Catalog, tool: ToolSpec, context: CardContext): Table {
  // More columns than this no longer fit a hover, and the verdict above has the rest.
  const models = (context.models ?? []).slice(0, 2);
  const rows = catalog.versions(tool.family).map((version) => {
    const isThis = version.type === (tool.aliasOf ?? tool.type);
    const isAvailable = catalog.platformSupport(version, mainPlatform(context)).status !== "no";
    return [
      isThis ? `**${code(version.type)}** (this)` : code(version.type),
      ...models.map(
        (model) => STATUS_WORDS[isAvailable ? supportInRequest(catalog, version, model, context).status : "no"],
      ),
      prose(version.adds) + (version.patterns.includes("legacy") ? " (legacy)" : ""),
    ];
  });
  return [["Version", ...models.map(shortLabel), "What it adds"], rows];
}

/** At half the height: each version and its answer for one model, in two columns. */
function folded([fullHeader, fullRows]: Table): Table {
  const [header = [], ...rows] = [fullHeader, ...fullRows].map((cells) => cells.slice(0, -1).slice(0, 2));
  if (rows.length <= 2) return [header, rows];
  const half = Math.ceil(rows.length / 2);
  const blank = header.map(() => "");
  return [[...header, ...header], rows.slice(0, half).map((row, index) => [...row, ...(rows[half + index] ?? blank)])];
}
