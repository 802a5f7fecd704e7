import type { Catalog } from "../../server/src/catalog";
import { configSchema } from "../../server/src/config/schema";
import { type GeneratedFile, jsonFile } from "./files";

type Schema = Record<string, unknown>;

export function configSchemaFile(catalog: Catalog): GeneratedFile[] {
  const schema = configSchema(catalog);
  const { $schema, title, allowComments, allowTrailingCommas } = schema;
  return [
    jsonFile("schemas/toolvet.schema.json", schema),
    jsonFile("schemas/toolvet-completion.schema.json", {
      $schema,
      title,
      allowComments,
      allowTrailingCommas,
      ...completingOnly(schema),
    }),
  ];
}

/** The extension's schema accepts everything, since the server reports the mistakes. */
function completingOnly(schema: Schema): Schema {
  const { description, type, properties, items, additionalProperties } = schema;
  const inner = (value: unknown): Schema | undefined =>
    typeof value === "object" ? completingOnly(value as Schema) : undefined;
  const empty: Record<string, unknown[]> = { array: [[]], object: [{}], boolean: [true, false] };
  return {
    description,
    examples: schema.examples ?? schema.enum ?? empty[String(type)],
    properties:
      properties && Object.fromEntries(Object.entries(properties as Schema).map(([key, one]) => [key, inner(one)])),
    items: inner(items),
    additionalProperties: inner(additionalProperties),
  };
}
