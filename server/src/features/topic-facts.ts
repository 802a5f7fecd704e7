/** What `explain` knows of a topic, as plain data for a program or a coding agent. */
import type { Catalog, ModelSpec, ToolSpec } from "../catalog/types";
import type { Topic } from "./explain";
import { type CardContext, mainPlatform } from "./knowledge/context";
import { supportInRequest } from "./knowledge/verdict";

export function factsOf(topic: Topic, catalog: Catalog, context: CardContext): object {
  switch (topic.kind) {
    case "tool":
      return toolFacts(topic.tool, catalog, context);
    case "model":
      return modelFacts(topic.model, catalog, context);
    case "beta":
      return topic.beta;
    case "field":
      return fieldFacts(topic.name, catalog);
    case "rule":
      return { id: topic.id, severity: topic.rule?.severity, summary: topic.summary, ...topic.rule?.docs };
  }
}

function toolFacts(tool: ToolSpec, catalog: Catalog, context: CardContext): object {
  const { type, family, name, executedBy, adds, notes, fields, betas, upgradeTo, price, docs } = tool;
  const isLive = (model: ModelSpec): boolean =>
    catalog.lifecycle(model, mainPlatform(context), context.today).state !== "retired";
  const models = context.models?.length ? context.models : catalog.models.filter(isLive);
  return {
    ...{ type, family, name, executedBy, adds, notes, fields, betas, upgradeTo, price, url: docs },
    versions: catalog.versions(family).map((version) => version.type),
    models: Object.fromEntries(models.map((model) => [model.id, supportInRequest(catalog, tool, model, context)])),
    platforms: Object.fromEntries(catalog.platforms.map(({ id }) => [id, catalog.platformSupport(tool, id)])),
  };
}

function modelFacts(model: ModelSpec, catalog: Catalog, context: CardContext): object {
  const { id, aliases, label, contextWindow, replacement } = model;
  return {
    ...{ id, aliases, label, contextWindow, replacement },
    lifecycle: catalog.lifecycle(model, mainPlatform(context), context.today),
    tools: Object.fromEntries(
      catalog.tools.map((tool) => [tool.type, supportInRequest(catalog, tool, model, context)]),
    ),
  };
}

function fieldFacts(name: string, catalog: Catalog): object {
  const tools = catalog.tools.filter(({ fields }) => fields?.[name]);
  const onCustomTools = catalog.customToolFields[name];
  const { kind, values, description } = onCustomTools ?? tools[0]?.fields?.[name] ?? {};
  return {
    name,
    kind,
    values,
    description,
    tools: [...(onCustomTools ? ["custom"] : []), ...tools.map(({ type }) => type)],
  };
}
