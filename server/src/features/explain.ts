/** What Toolvet knows of a name, as Markdown. */
import type { Catalog } from "../catalog/types";
import { toolKeys } from "../requests/tools";
import { FILE_RULES, RULE_IDS, RULES } from "../rules/registry";
import type { Rule } from "../rules/rule";
import type { Json } from "../values/value";
import { betaCard, type CardContext, fieldCard, modelCard, toolCard } from "./knowledge";
import { bullets, code, labelled, paragraphs, prose } from "./knowledge/markdown";

const EXAMPLE_WIDTH = 100;

/** For a tool type or family, a model, a beta, a field or a rule. Undefined for any other name. */
export function explain(topic: string, catalog: Catalog, context: CardContext): string | undefined {
  const tool = catalog.tool(topic) ?? catalog.versions(topic).at(-1);
  if (tool) return toolCard(catalog, tool, context);
  const beta = catalog.beta(topic);
  if (beta) return betaCard(catalog, beta);
  const model = catalog.matchModel(topic)?.spec;
  if (model) return modelCard(catalog, model, context);
  const rule = RULES.find(({ id }) => id === topic);
  const ruleText = rule ? ruleCard(rule) : new Map(Object.entries(FILE_RULES)).get(topic);
  if (ruleText) return `${code(topic)}: ${ruleText}`;
  return toolKeys(catalog).has(topic) ? fieldCard(catalog, topic) : undefined;
}

export function topicsOf(catalog: Catalog): Readonly<Record<string, readonly string[]>> {
  return {
    Tools: [...new Set(catalog.tools.map(({ family }) => family))],
    Versions: catalog.tools.map(({ type }) => type),
    Fields: [...toolKeys(catalog)].filter((field) => fieldCard(catalog, field)),
    Models: catalog.models.flatMap(({ id, aliases }) => [id, ...aliases]),
    Betas: catalog.betas.map(({ name }) => name),
    Rules: RULE_IDS,
  };
}

export function topicsCard(catalog: Catalog): string {
  return bullets(Object.entries(topicsOf(catalog)).map(([kind, names]) => labelled(kind, names.map(code).join(", "))));
}

export function ruleCard({ severity, fix, docs }: Rule): string {
  const example = (json: Json): string => `\`\`\`json\n${compactJson(json, "")}\n\`\`\``;
  return paragraphs([
    `${prose(docs.summary)} Usual severity: ${severity}.`,
    prose(docs.details),
    fix && `**Fix:** ${fix === "unsafe" ? "unsafe." : `safe where it ${prose(fix.safe)}. Any other is unsafe.`}`,
    "**Reported:**",
    example(docs.bad),
    "**Accepted:**",
    example(docs.good),
  ]);
}

/** Whatever fits on a line stays on one. */
function compactJson(json: Json, indentation: string): string {
  const line = JSON.stringify(json, null, 1)
    .replace(/(?<=\[)\n *|\n *(?=\])/g, "")
    .replace(/\n */g, " ");
  if (json === null || typeof json !== "object" || indentation.length + line.length <= EXAMPLE_WIDTH) return line;
  const isList = Array.isArray(json);
  const inner = `${indentation}  `;
  const members = Object.entries(json).map(
    ([key, value]) => `${inner}${isList ? "" : `${JSON.stringify(key)}: `}${compactJson(value, inner)}`,
  );
  return `${isList ? "[" : "{"}\n${members.join(",\n")}\n${indentation}${isList ? "]" : "}"}`;
}
