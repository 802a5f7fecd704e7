import { lacks } from "../../json-schema/keywords";
import { type SchemaNode, type SchemaTree, schemasIn } from "../../json-schema/tree";
import { getOrCompute } from "../../values/memo";
import { get } from "../../values/read";
import type { Json } from "../../values/value";
import { code } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";

/** Objects below the top, one inside the other. */
const DEEP_NESTING = 2;
const MANY_FORMATS = 3;

const DATE = { type: "string", format: "date" };
const STAY: Json = { type: "object", properties: { from: DATE, until: DATE, booked: DATE } };

const difficulties = new WeakMap<SchemaTree, string | undefined>();

export const examplesAdvised: Rule = {
  id: "examples-advised",
  severity: "hint",
  scope: "request",
  docs: {
    summary: "A tool with a deeply nested or format-heavy schema has no `input_examples`.",
    details: `Examples help most where the input has objects ${DEEP_NESTING} levels below the top, or ${MANY_FORMATS} values with a \`format\` or \`pattern\`. They cost tokens, so only the first such tool of a request is named, and none once another tool has examples.`,
    bad: example([customTool("book_room", { input_schema: STAY })]),
    good: example([customTool("book_room", { input_schema: STAY, input_examples: [{ from: "2027-03-01" }] })]),
  },
  check({ request, catalog, report }) {
    // Converse has no place for examples.
    if (request.endpoint === "converse" || request.tools.some(({ object }) => object.fields.has("input_examples")))
      return;
    for (const { tool, tree } of schemasIn(request)) {
      const reason =
        tool.kind === "custom" &&
        lacks(tool.object, "input_examples") &&
        getOrCompute(difficulties, tree, () => difficultyOf(tree));
      if (!reason) continue;
      report({
        at: tool.at,
        when: tool.when,
        message: `The input of ${code(tool.name ?? "this tool")} ${reason}. One or two \`input_examples\` would show Claude how to fill it in.`,
        url: catalog.url("define-tools"),
      });
      return;
    }
  },
};

function difficultyOf(tree: SchemaTree): string | undefined {
  let formats = 0;
  let isDeep = false;
  for (const node of tree.nodes.values()) {
    const { object } = node;
    if (object.fields.has("examples")) return undefined;
    if (get(object, "format").kind === "string" || get(object, "pattern").kind === "string") formats++;
    isDeep ||= object.fields.has("properties") && nestingOf(node) >= DEEP_NESTING;
  }
  if (isDeep) return "has objects inside objects";
  return formats >= MANY_FORMATS ? `has ${formats} values in a fixed format` : undefined;
}

function nestingOf({ parent, keyword }: SchemaNode): number {
  return parent ? nestingOf(parent) + Number(keyword === "properties") : 0;
}
