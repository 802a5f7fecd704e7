import type { Fix } from "../../fixes/fix";
import { lacks, sentValues, typesOf } from "../../json-schema/keywords";
import type { ToolSchema } from "../../json-schema/tree";
import { derivationOf } from "../../values/derivation";
import { get, keyAt, provenOptions } from "../../values/read";
import type { Span } from "../../values/source";
import { type Definite, type ObjectValue, Verbatim } from "../../values/value";
import { code } from "../../wording/words";
import { eachSchema, type ToolContext } from "../each-tool";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";
import { intendedType } from "./schema/repairs";

const PROPERTIES = { city: { type: "string" } };

export const invalidSchemaRoot: Rule = {
  id: "invalid-schema-root",
  severity: "error",
  scope: "entry",
  fix: { safe: "makes the root an object with the same properties" },
  docs: {
    summary: "The top level of an `input_schema` is not a plain object schema.",
    details:
      'It must have `type: "object"`, and no `oneOf`, `anyOf` or `allOf`. Further down, all of these are allowed.',
    bad: example([customTool("get_weather", { input_schema: { properties: PROPERTIES } })]),
    good: example([customTool("get_weather", { input_schema: { type: "object", properties: PROPERTIES } })]),
  },
  check: eachSchema((schema, context) => {
    if (!checkCombinators(context, schema)) checkType(context, schema);
  }),
};

function checkCombinators({ catalog, report }: ToolContext, { tree: { root } }: ToolSchema): boolean {
  for (const keyword of catalog.constraints.rootCombinators.keywords) {
    const [sent] = sentValues(root.object, keyword, root.when);
    if (!sent) continue;
    report({
      at: keyAt(root.object, keyword),
      when: sent.when,
      message: `The API refuses ${code(keyword)} at the top level of \`input_schema\`.`,
      advice: "Move it into a property, or list all properties in one object and state the rule in the description.",
      url: catalog.url("define-tools"),
    });
    return true;
  }
  return false;
}

function checkType({ catalog, report }: ToolContext, { tool, tree: { root } }: ToolSchema): void {
  const { object } = root;
  const type = get(object, "type");
  if (type.kind === "string" && type.value === "object") return;
  for (const { value, when } of provenOptions(type, root.when)) {
    if (value.kind === "unknown" || (value.kind === "string" && value.value === "object")) continue;
    // A wrapper may fill the type in.
    if (value.kind === "absent" && tool.form !== "wire" && tool.form !== "built") continue;
    report({
      at: value.kind === "absent" ? startOf(object) : value.at,
      when,
      message: `The top level of \`input_schema\` must have \`type: "object"\`, or the API will refuse the request.`,
      url: catalog.url("define-tools"),
      fixes: makeObject(object, value),
    });
  }
}

/** The bracket of a written schema, or the call that generates it. */
function startOf({ at }: ObjectValue): Span {
  return derivationOf(at) ? at : { ...at, end: at.start + 1 };
}

function makeObject(object: ObjectValue, type: Definite): Fix[] {
  const fields = [...object.fields.values()];
  const isBareProperties =
    type.kind === "absent" &&
    fields.length > 0 &&
    lacks(object, "properties") &&
    fields.every(({ value }) => typesOf(value)) &&
    lacks(object, "items");
  const whole = new Verbatim(object.at);
  if (isBareProperties)
    return [
      {
        title: "Make these the `properties` of an object",
        changes: [{ op: "replace", target: object, value: { type: "object", properties: whole } }],
        safe: true,
      },
    ];
  const types = typesOf(object)?.map(intendedType) ?? [];
  if (types.includes("object") || !lacks(object, "properties") || (types.length === 0 && lacks(object, "items")))
    return [
      { title: 'Set `type: "object"`', changes: [{ op: "set", object, key: "type", value: "object" }], safe: true },
    ];
  // Wrapping would leave references pointing at the wrong root.
  if (!lacks(object, "$defs") || !lacks(object, "definitions")) return [];
  const value = { type: "object", properties: { value: whole }, required: ["value"] };
  return [
    {
      title: "Wrap it in a property",
      changes: [{ op: "replace", target: object, value }],
      caveat: "Code that handles the tool's calls must read the input from `value`.",
    },
  ];
}
