import { reachOf } from "../../json-schema/cycles";
import { schemasIn, type ToolSchema } from "../../json-schema/tree";
import { isCalledFromCode } from "../../requests/tools";
import { together } from "../../values/guard";
import { keyAt } from "../../values/read";
import type { Json } from "../../values/value";
import { customTool, example } from "../examples";
import type { Rule, RuleContext } from "../rule";
import { closedObject } from "./strict/examples";
import { onLaterModel } from "./strict/models";
import { type StrictSchema, strictSchemasIn, turnStrictOff } from "./strict/schemas";

const TREE: Json = {
  type: "object",
  properties: { root: { $ref: "#/$defs/node" } },
  additionalProperties: false,
  $defs: { node: closedObject({ children: { type: "array", items: { $ref: "#/$defs/node" } } }) },
};

export const recursiveSchema: Rule = {
  id: "recursive-schema",
  severity: "error",
  scope: "entry",
  fix: "unsafe",
  docs: {
    summary: "A tool that is strict, or is called from code, has a schema that refers to itself.",
    details:
      'Other tools may be recursive. Before 5.6, strict mode accepts `"$ref": "#"` outside the definitions but cannot nest a value there, so that is a warning.',
    bad: example([customTool("save_outline", { strict: true, input_schema: TREE })]),
    good: example([customTool("save_outline", { input_schema: TREE })]),
  },
  check(context) {
    for (const schema of schemasIn(context.request)) if (isForCode(schema)) checkCodeCaller(context, schema);
    for (const schema of strictSchemasIn(context.request)) if (!isForCode(schema)) checkStrict(context, schema);
  },
};

function isForCode({ tool }: Partial<ToolSchema>): boolean {
  return tool?.object.fields.has("allowed_callers") === true && isCalledFromCode(tool);
}

function checkCodeCaller({ catalog, report }: RuleContext, { tool: { object }, tree }: ToolSchema): void {
  const [cycle] = reachOf(tree).cycles;
  if (!cycle) return;
  report({
    at: cycle.reference.at,
    when: cycle.when,
    message:
      "This reference makes the schema recursive, which the API refuses in a tool that is called from code. Unroll it to a fixed depth, or allow only direct calls.",
    url: catalog.url("programmatic"),
    related: [{ at: keyAt(object, "allowed_callers"), message: "The callers" }],
    fixes: [
      {
        title: "Allow only direct calls",
        changes: [{ op: "set", object, key: "allowed_callers", value: ["direct"] }],
        caveat: "Claude can then no longer call it from code.",
      },
    ],
  });
}

function checkStrict(context: RuleContext, schema: StrictSchema): void {
  const { cycles } = reachOf(schema.tree);
  const cycle = cycles.find(({ passesDefinitions }) => passesDefinitions) ?? cycles[0];
  const when = cycle && together(schema.when, cycle.when);
  if (!cycle || !when) return;
  const later = cycle.passesDefinitions ? undefined : onLaterModel(context, when, "error");
  const effect = cycle.passesDefinitions
    ? "which the API refuses in a strict schema"
    : later
      ? `which ${later.model.label} refuses in a strict schema`
      : "and strict mode cannot nest a value here";
  context.report({
    at: cycle.reference.at,
    when: later?.when ?? when,
    severity: cycle.passesDefinitions ? "error" : (later?.severity ?? "warning"),
    message: `This reference makes the schema recursive, ${effect}. Unroll it to a fixed depth${schema.tool ? ", or remove `strict`" : ""}.${later?.caveat ?? ""}`,
    url: context.catalog.url("structured-outputs"),
    related: later?.related,
    fixes: turnStrictOff(schema),
  });
}
