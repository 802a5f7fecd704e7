import { isKnown, requiredNames } from "../../json-schema/keywords";
import { get, keyAt } from "../../values/read";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule } from "../rule";
import { strictTool } from "./strict/examples";
import { onEarlierModel } from "./strict/models";
import { strictSchemasIn } from "./strict/schemas";

const TEXT = { type: "string" };

export const strictOptionalOrder: Rule = {
  id: "strict-optional-order",
  severity: "hint",
  scope: "entry",
  docs: {
    summary: "A strict tool lists an optional property before a required one, on a model before 5.6.",
    details:
      "On those models the optional value may be dropped without any error. Listing the required properties first avoids that.",
    bad: example([strictTool({ note: TEXT, time: TEXT }, ["time"])]),
    good: example([strictTool({ time: TEXT, note: TEXT }, ["time"])]),
  },
  check(context) {
    for (const { object, when } of strictSchemasIn(context.request).flatMap(({ nodes }) => nodes)) {
      const properties = get(object, "properties");
      const required = properties.kind === "object" && requiredNames(object);
      if (!required) continue;
      const names = [...properties.fields].filter(([, field]) => isKnown(field.value)).map(([name]) => name);
      const lastRequired = names.findLastIndex((name) => required.has(name));
      const first = names.find((name, index) => index < lastRequired && !required.has(name));
      const earlier = first === undefined ? undefined : onEarlierModel(context, when, "hint");
      if (first === undefined || !earlier) continue;
      context.report({
        at: keyAt(properties, first),
        when,
        message: `The optional ${code(first)} comes before a required property, so ${earlier.model.label} may drop its value in a strict tool. List optional properties last.${earlier.caveat}`,
        url: context.catalog.url("structured-outputs"),
        related: earlier.related,
      });
      return;
    }
  },
};
