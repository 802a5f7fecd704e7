import type { Catalog } from "../../catalog/types";
import { requiredNames, typesOf } from "../../json-schema/keywords";
import type { Request, Tool } from "../../requests/request";
import { estimateDefinition, modelToCountFor } from "../../tokens/estimate";
import { get, membersOf, textOf } from "../../values/read";
import type { ObjectValue, Value } from "../../values/value";
import { approximately } from "../tokens/figures";
import { code, hoverTable, paragraphs, prose } from "./markdown";

const MAX_PARAMETERS = 20;
const MAX_DESCRIPTION_LENGTH = 100;

/** What Claude is shown of a tool that a library builds, which the source does not spell out. */
export function definitionCard(catalog: Catalog, request: Request, { name = "", object }: Tool): string {
  const { loaded, gap } = estimateDefinition(object, catalog, modelToCountFor(request, catalog));
  const schema = get(object, "input_schema");
  const cost = `${approximately(loaded)} tokens${gap ? ", and more for the parts that could not be read" : ""}`;
  return paragraphs([`The tool ${code(name)}: ${cost}.`, schema.kind === "object" && parameterTable(schema)]);
}

function parameterTable(schema: ObjectValue): string | undefined {
  const properties = get(schema, "properties");
  if (properties.kind !== "object") return undefined;
  if (properties.fields.size === 0) return properties.open ? undefined : "It takes no parameters.";
  const required = requiredNames(schema);
  const rows = [...properties.fields]
    .slice(0, MAX_PARAMETERS)
    .map(([key, { value }]) => [
      code(key) + (required && !required.has(key) ? " (optional)" : ""),
      prose(typeOf(value)),
      prose(shortened(textOf(get(value, "description")) ?? "")),
    ]);
  const others = properties.fields.size - rows.length;
  return paragraphs([hoverTable(["Parameter", "Type", "Description"], rows), others > 0 && `And ${others} more.`]);
}

function typeOf(schema: Value): string {
  if (schema.kind !== "object") return "not read";
  const alternatives = ["anyOf", "oneOf"].flatMap((keyword) => membersOf(get(schema, keyword)).members);
  if (alternatives.length > 0) return alternatives.map(({ value }) => typeOf(value)).join(" or ");
  const definition = textOf(get(schema, "$ref"))?.split("/").at(-1);
  return definition ?? typesOf(schema)?.join(" or ") ?? (get(schema, "type").kind === "absent" ? "any" : "not read");
}

function shortened(text: string): string {
  return text.length > MAX_DESCRIPTION_LENGTH ? `${text.slice(0, MAX_DESCRIPTION_LENGTH)}…` : text;
}
