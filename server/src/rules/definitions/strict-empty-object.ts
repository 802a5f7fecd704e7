import { lacks, typesOf } from "../../json-schema/keywords";
import type { SchemaNode } from "../../json-schema/tree";
import { get } from "../../values/read";
import { example } from "../examples";
import type { Rule } from "../rule";
import { closedObject, strictTool } from "./strict/examples";
import { strictSchemasIn } from "./strict/schemas";

export const strictEmptyObject: Rule = {
  id: "strict-empty-object",
  severity: "information",
  scope: "entry",
  docs: {
    summary: "A nested object in a strict tool lists no properties.",
    details:
      "The API accepts it, but strict mode allows no other keys than the listed ones, so the value is always `{}`.",
    bad: example([strictTool({ extras: closedObject({}) })]),
    good: example([strictTool({ extras: closedObject({ highchair: { type: "boolean" } }) })]),
  },
  check({ request, catalog, report }) {
    const node = strictSchemasIn(request)
      .flatMap(({ nodes }) => nodes)
      .find(isAlwaysEmpty);
    if (!node) return;
    report({
      at: get(node.object, "type").at,
      when: node.when,
      message:
        "This object lists no properties, so in a strict tool its value can only be `{}`. List its keys, or use a list of key and value pairs.",
      url: catalog.url("structured-outputs"),
    });
  },
};

function isAlwaysEmpty({ object, parent }: SchemaNode): boolean {
  // `strict-open-object` has one that is not closed yet.
  const additional = get(object, "additionalProperties");
  if (!parent || additional.kind !== "boolean" || additional.value || !typesOf(object)?.includes("object"))
    return false;
  const properties = get(object, "properties");
  const isBlank =
    properties.kind === "absent" || (properties.kind === "object" && !properties.open && properties.fields.size === 0);
  return isBlank && ["$ref", "allOf", "anyOf", "patternProperties"].every((key) => lacks(object, key));
}
