import { get, provenMembers } from "../../values/read";
import { code } from "../../wording/words";
import { example } from "../examples";
import type { Rule } from "../rule";
import { strictTool } from "./strict/examples";
import { onEarlierModel } from "./strict/models";
import { strictSchemasIn } from "./strict/schemas";

export const strictEnumCase: Rule = {
  id: "strict-enum-case",
  severity: "information",
  scope: "entry",
  docs: {
    summary: "Two `enum` values of a strict tool differ only in case, on a model before 5.6.",
    details: "Those models do not guarantee the case of an `enum` value, so one may arrive in place of the other.",
    bad: example([strictTool({ unit: { enum: ["mb", "MB"] } })]),
    good: example([strictTool({ unit: { enum: ["megabit", "megabyte"] } })]),
  },
  check(context) {
    for (const { object, when } of strictSchemasIn(context.request).flatMap(({ nodes }) => nodes)) {
      if (!object.fields.has("enum")) continue;
      const spellings = new Map<string, string>();
      for (const { value, when: present } of provenMembers(get(object, "enum"), when)) {
        if (value.kind !== "string" || present.length > when.length) continue;
        const twin = spellings.get(value.value.toLowerCase()) ?? value.value;
        spellings.set(value.value.toLowerCase(), twin);
        const earlier = twin !== value.value && onEarlierModel(context, when, "information");
        if (!earlier) continue;
        context.report({
          at: value.at,
          when,
          message: `${code(value.value)} and ${code(twin)} differ only in case, which ${earlier.model.label} does not guarantee in a strict tool. Give them different names.${earlier.caveat}`,
          url: context.catalog.url("structured-outputs"),
          related: earlier.related,
        });
        return;
      }
    }
  },
};
