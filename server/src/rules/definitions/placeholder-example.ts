import { schemasOf } from "../../json-schema/tree";
import type { Tool } from "../../requests/request";
import { get, membersOf, textOf, walk } from "../../values/read";
import type { StringValue, Value } from "../../values/value";
import { code } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";
import { examplesOf } from "./schema/examples";

const PLACEHOLDER = /^(?:string|value\d?|foo|bar|baz|xxx+|placeholder|lorem ipsum|\.\.\.|…|<(?:your|insert)[\w -]*>)$/i;

const input_schema = { type: "object", properties: { city: { type: "string" } } };

export const placeholderExample: Rule = {
  id: "placeholder-example",
  severity: "hint",
  scope: "entry",
  docs: {
    summary: "An example holds a placeholder instead of a realistic value.",
    details:
      'Claude learns formats and conventions from examples. A value such as `"string"` costs tokens and teaches nothing.',
    bad: example([customTool("get_weather", { input_schema, input_examples: [{ city: "string" }] })]),
    good: example([customTool("get_weather", { input_schema, input_examples: [{ city: "Lisbon" }] })]),
  },
  check({ request, catalog, report }) {
    const seen = new Set<Value>();
    for (const tool of request.entries) {
      for (const { value, when } of examplesOf(tool, catalog)) {
        const candidates: StringValue[] = [];
        walk(
          value,
          (part) => (part.kind === "string" && PLACEHOLDER.test(part.value) ? void candidates.push(part) : true),
          seen,
        );
        const listed = candidates.length > 0 ? listedValues(tool) : undefined;
        const placeholder = candidates.find((candidate) => !listed?.has(candidate.value));
        if (!placeholder) continue;
        report({
          at: placeholder.at,
          when,
          message: `${code(placeholder.value)} looks like a placeholder. Use a realistic value, since Claude imitates the examples.`,
          url: catalog.url("define-tools"),
        });
        return;
      }
    }
  },
};

/** A word that the schema itself offers, such as `string` for a column's type, is meant. */
function listedValues(tool: Tool): Set<string | undefined> {
  const schemas = schemasOf(tool).flatMap(({ tree }) => [...tree.nodes.keys()]);
  const values = schemas.flatMap((schema) => [
    get(schema, "const"),
    ...membersOf(get(schema, "enum")).members.map(({ value }) => value),
  ]);
  return new Set(values.map(textOf));
}
