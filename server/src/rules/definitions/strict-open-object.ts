import { lacks, typesOf } from "../../json-schema/keywords";
import { get, provenOptions } from "../../values/read";
import { example } from "../examples";
import type { Rule } from "../rule";
import { closedObject, strictTool } from "./strict/examples";
import { strictSchemasIn, turnStrictOff } from "./strict/schemas";

const GUEST = { name: { type: "string" } };

export const strictOpenObject: Rule = {
  id: "strict-open-object",
  severity: "error",
  scope: "entry",
  fix: { safe: "closes an object that lists its properties" },
  docs: {
    summary: "An object in a strict tool's schema lacks `additionalProperties: false`.",
    details:
      "Strict mode needs it on every object, at any depth. A map with free keys cannot be strict: use a list of key and value pairs. This rule and the other strict ones also cover the schema of `output_config.format`.",
    bad: example([strictTool({ guest: { type: "object", properties: GUEST } })]),
    good: example([strictTool({ guest: closedObject(GUEST) })]),
  },
  check({ request, catalog, report }) {
    for (const schema of strictSchemasIn(request)) {
      for (const node of schema.nodes) {
        const { object } = node;
        // Beside `anyOf`, the type itself is the mistake.
        if (!typesOf(object)?.includes("object") || (node.parent && object.fields.has("anyOf"))) continue;
        for (const { value, when } of provenOptions(get(object, "additionalProperties"), node.when)) {
          const isLeftOut = value.kind === "absent";
          if (!isLeftOut && value.kind !== "object" && !(value.kind === "boolean" && value.value)) continue;
          // A wrapper may close the objects itself.
          if (isLeftOut && schema.tool && schema.tool.form !== "wire" && schema.tool.form !== "built") continue;
          const properties = get(object, "properties");
          const isBlank = lacks(object, "properties") || (properties.kind === "object" && properties.fields.size === 0);
          const isMap = !isLeftOut || (isBlank && node.parent !== undefined);
          report({
            at: isLeftOut ? get(object, "type").at : value.at,
            when,
            message: `In ${schema.tool ? "a strict tool" : "an output format"} every object needs \`additionalProperties: false\`, or the API will refuse the request.`,
            url: catalog.url("structured-outputs"),
            fixes: [
              {
                title: "Set `additionalProperties: false`",
                changes: [{ op: "set", object, key: "additionalProperties", value: false }],
                safe: !isMap,
                caveat: isMap ? "Claude can then send only the keys that `properties` lists." : undefined,
              },
              ...turnStrictOff(schema),
            ],
          });
        }
      }
    }
  },
};
