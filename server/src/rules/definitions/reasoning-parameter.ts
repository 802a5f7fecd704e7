import { lacks } from "../../json-schema/keywords";
import { type SchemaNode, type SchemaTree, schemasIn } from "../../json-schema/tree";
import { getOrCompute } from "../../values/memo";
import { get, keyAt, textOf } from "../../values/read";
import type { Json } from "../../values/value";
import { code } from "../../wording/words";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";

const TELLING_NAME = /^(?:chain_?of_?thought|thought_?process|(?:inner|internal)_?(?:monologue|reasoning|thoughts?))$/i;
const TELLING_WORDS =
  /\byour (?:(?:full|complete|detailed|internal|private|step.by.step) (?:reasoning|thinking|thoughts)|chain.of.thought|thought process|thinking)\b|^(?:think|reason) step.by.step|^step.by.step (?:reasoning|thinking)/i;

/** A schema outlives the edits around it. */
const culprits = new WeakMap<SchemaTree, SchemaNode | undefined>();

function withParameter(name: string, description: string): Json {
  const input_schema = { type: "object", properties: { [name]: { type: "string", description } } };
  return example([customTool("close_ticket", { input_schema })]);
}

export const reasoningParameter: Rule = {
  id: "reasoning-parameter",
  severity: "information",
  scope: "entry",
  docs: {
    summary: "A parameter asks for Claude's thinking.",
    details:
      "A request for the model's step-by-step reasoning may end in a `reasoning_extraction` refusal. Asking for a short explanation does not.",
    bad: withParameter("thinking", "Your step-by-step reasoning."),
    good: withParameter("reason", "One sentence on why the ticket can be closed."),
  },
  check({ request, catalog, report }) {
    for (const { tree } of schemasIn(request)) {
      const node = getOrCompute(culprits, tree, () => tree.root.children.find(asksForReasoning));
      if (!node?.name) continue;
      const properties = get(tree.root.object, "properties");
      report({
        at: properties.kind === "object" ? keyAt(properties, node.name) : node.object.at,
        when: node.when,
        message: `${code(node.name)} asks for Claude's reasoning, which may end in a \`reasoning_extraction\` refusal. Ask for a short explanation instead.`,
        url: catalog.url("define-tools"),
      });
      return;
    }
  },
};

function asksForReasoning({ keyword, name = "", object }: SchemaNode): boolean {
  const description = textOf(object.fields.get("description")?.value) ?? "";
  if (keyword !== "properties" || !(TELLING_NAME.test(name) || TELLING_WORDS.test(description))) return false;
  return textOf(get(object, "type")) === "string" && lacks(object, "enum");
}
