import { userEntriesSchema } from "../catalog";
import type { Catalog } from "../catalog/types";
import { FILE_RULES, RULES } from "../rules/registry";
import { SEVERITIES } from "../values/severity";

type Schema = Record<string, unknown>;

export const RULE_SUMMARIES: ReadonlyMap<string, string> = new Map([
  ...RULES.map(({ id, docs }) => [id, docs.summary] as const),
  ...Object.entries(FILE_RULES),
]);

/** The JSON Schema of toolvet.json. It holds no `$ref`, so the schema of a value is found by the value's path. */
export function configSchema(catalog: Catalog): Schema {
  const settings = settingsSchemas(catalog);
  const override = record({ files: globs("The files and folders that this entry is for."), ...settings });
  return {
    $schema: "http://json-schema.org/draft-07/schema#",
    title: "toolvet.json",
    allowComments: true,
    allowTrailingCommas: true,
    ...record({
      $schema: { type: "string", description: "Where an editor finds this schema." },
      ...settings,
      overrides: {
        type: "array",
        items: { ...override, required: ["files"] },
        description: "Other settings for some files. A later entry outranks an earlier one.",
      },
      catalog: userEntriesSchema(catalog),
    }),
  };
}

/** The ids of the platforms, and the short names that stand for several. */
export function platformNames(catalog: Catalog): string[] {
  const shortNames = ["bedrock", "vertex", "foundry"].filter((name) => catalog.resolvePlatform(name));
  return [...catalog.platforms.map(({ id }) => id), ...shortNames];
}

function settingsSchemas(catalog: Catalog): Record<string, Schema> {
  const rules = [...RULE_SUMMARIES].map(([id, description]) => [id, { enum: [...SEVERITIES, "off"], description }]);
  const model = { type: "string", examples: catalog.models.map(({ id }) => id) };
  return {
    rules: { ...record(Object.fromEntries(rules)), description: 'A severity, or "off", by rule.' },
    ignore: globs("Files and folders that are not checked."),
    model: { ...model, description: "The model to check against where the source does not fix it." },
    models: { type: "array", items: model, description: "Several such models." },
    platform: {
      type: "string",
      examples: platformNames(catalog),
      description: "Where requests go, when the source does not show it.",
    },
    betas: {
      type: "array",
      items: { type: "string", minLength: 1 },
      description: "Betas that are added to every request out of sight, for example by a gateway.",
    },
  };
}

function globs(description: string): Schema {
  return { type: "array", items: { type: "string", minLength: 1, maxLength: 1000 }, description };
}

function record(properties: Record<string, Schema>): Schema {
  return { type: "object", properties, additionalProperties: false };
}
