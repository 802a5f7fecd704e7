import { asSafe } from "../../fixes/fix";
import type { Fault } from "../../json-schema/tree";
import { code } from "../../wording/words";
import { eachSchema } from "../each-tool";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";
import { repair } from "./schema/repairs";

export const invalidSchema: Rule = {
  id: "invalid-schema",
  severity: "error",
  scope: "entry",
  fix: { safe: "says the same in draft 2020-12" },
  docs: {
    summary: "An `input_schema` is not valid JSON Schema draft 2020-12.",
    details:
      "The usual causes are a programming language's type names, `required` as a flag on a property, and forms of older drafts: a list as `items`, or a boolean `exclusiveMinimum`.",
    bad: example([
      customTool("get_weather", { input_schema: { type: "object", properties: { city: { type: "str" } } } }),
    ]),
    good: example([
      customTool("get_weather", { input_schema: { type: "object", properties: { city: { type: "string" } } } }),
    ]),
  },
  check: eachSchema(({ tree }, { catalog, report }) => {
    for (const fault of tree.faults) {
      // `invalid-schema-root` has this one.
      if (fault.node === tree.root && fault.keyword === "type") continue;
      const fix = repair(fault);
      report({
        at: fault.value.at,
        when: fault.when,
        message: `${subjectOf(fault)} must be ${fault.shape.expects}. The API refuses a schema that is not valid under draft 2020-12.`,
        advice: adviceFor(fault),
        url: catalog.url("define-tools"),
        fixes: fix && [asSafe(fix)],
      });
    }
  }),
};

function subjectOf({ keyword, member }: Fault): string {
  return member === undefined ? code(keyword) : `Each member of ${code(keyword)}`;
}

function adviceFor({ keyword, member, value }: Fault): string {
  if (member !== undefined) return "";
  if (keyword === "required" && value.kind === "boolean")
    return "Name the required properties in the object around this one.";
  return keyword === "items" && value.kind === "list" ? "Write a tuple with `prefixItems`." : "";
}
