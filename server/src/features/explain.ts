/** What Toolvet knows of a name, as Markdown. */
import type { BetaSpec, Catalog, ModelSpec, ToolSpec } from "../catalog/types";
import { RULE_SUMMARIES } from "../config/schema";
import { toolKeys } from "../requests/tools";
import { RULE_IDS, RULES } from "../rules/registry";
import type { Rule } from "../rules/rule";
import type { Json } from "../values/value";
import { betaCard, type CardContext, fieldCard, modelCard, toolCard } from "./knowledge";
import { bullets, code, labelled, paragraphs, prose } from "./knowledge/markdown";

const EXAMPLE_WIDTH = 100;

export type Topic =
  | { readonly kind: "tool"; readonly tool: ToolSpec }
  | { readonly kind: "beta"; readonly beta: BetaSpec }
  | { readonly kind: "model"; readonly model: ModelSpec }
  /** A rule about the file itself has only a summary. */
  | { readonly kind: "rule"; readonly id: string; readonly summary: string; readonly rule?: Rule }
  | { readonly kind: "field"; readonly name: string };

/** A family stands for its newest version. */
export function findTopic(name: string, catalog: Catalog): Topic | undefined {
  const tool = catalog.tool(name) ?? catalog.versions(name).at(-1);
  if (tool) return { kind: "tool", tool };
  const beta = catalog.beta(name);
  if (beta) return { kind: "beta", beta };
  const model = catalog.matchModel(name)?.spec;
  if (model) return { kind: "model", model };
  const summary = RULE_SUMMARIES.get(name);
  if (summary) return { kind: "rule", id: name, summary, rule: RULES.find(({ id }) => id === name) };
  return toolKeys(catalog).has(name) ? { kind: "field", name } : undefined;
}

/** For a tool type or family, a model, a beta, a field or a rule. Undefined for any other name. */
export function explain(name: string, catalog: Catalog, context: CardContext): string | undefined {
  const topic = findTopic(name, catalog);
  switch (topic?.kind) {
    case "tool":
      return toolCard(catalog, topic.tool, context);
    case "beta":
      return betaCard(catalog, topic.beta);
    case "model":
      return modelCard(catalog, topic.model, context);
    case "rule":
      return `${code(name)}: ${topic.rule ? ruleCard(topic.rule) : topic.summary}`;
    case "field":
      return fieldCard(catalog, name);
    default:
      return undefined;
  }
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
  const example = (json: Json): string =>
    `\`\`\`${typeof json === "string" ? `ts\n${json}` : `json\n${compactJson(json, "")}`}\n\`\`\``;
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
