import { allowedNames, nameProblem, repairName } from "../../catalog/names";
import type { Fix } from "../../fixes/fix";
import { eachProven, type ToolSchema } from "../../json-schema/tree";
import { derivationOf } from "../../values/derivation";
import { get, keyAt, membersOf, provenOptions, textOf } from "../../values/read";
import type { Change, ObjectValue } from "../../values/value";
import { code } from "../../wording/words";
import { eachSchema } from "../each-tool";
import { customTool, example } from "../examples";
import type { Rule } from "../rule";

export const invalidPropertyKey: Rule = {
  id: "invalid-property-key",
  severity: "error",
  scope: "entry",
  fix: "unsafe",
  docs: {
    summary: "A parameter's name has a character that the API refuses, or is too long.",
    details:
      "A key of the top-level `properties` is 1 to 64 ASCII letters, digits, `_`, `.` and `-`. Query parameters such as `$filter` or `ids[]` need another name.",
    bad: example([
      customTool("list_orders", { input_schema: { type: "object", properties: { "ids[]": { type: "array" } } } }),
    ]),
    good: example([
      customTool("list_orders", { input_schema: { type: "object", properties: { ids: { type: "array" } } } }),
    ]),
  },
  check: eachSchema((schema, { catalog, report }) => {
    const { propertyKey } = catalog.constraints;
    const { root } = schema.tree;
    eachProven(get(root.object, "properties"), root.when, (properties, when) => {
      if (properties.kind !== "object") return;
      for (const key of properties.fields.keys()) {
        const problem = nameProblem(key, propertyKey);
        const sent = problem && provenOptions(get(properties, key), when).find(({ value }) => value.kind !== "absent");
        if (!sent) continue;
        report({
          at: keyAt(properties, key),
          when: sent.when,
          message: `This property name ${problem}, so the API will refuse the request. Use ${allowedNames(propertyKey)}.`,
          url: catalog.url("define-tools"),
          fixes: rename(schema, properties, key, repairName(key, propertyKey)),
        });
      }
    });
  }),
};

/** `required` and the examples follow the new name. */
function rename({ holder, tree }: ToolSchema, properties: ObjectValue, key: string, to: string | undefined): Fix[] {
  if (to === undefined || properties.fields.has(to)) return [];
  const alias = derivationOf(keyAt(properties, key))?.literal;
  const changes: Change[] = [
    alias ? { op: "replace", target: alias, value: to } : { op: "rename", object: properties, key, to },
  ];
  // A generated `required` follows the key by itself.
  for (const { value } of membersOf(get(tree.root.object, "required")).members)
    if (textOf(value) === key && value.at !== keyAt(properties, key))
      changes.push({ op: "replace", target: value, value: to });
  for (const { value } of membersOf(get(holder, "input_examples")).members)
    if (value.kind === "object" && value.fields.has(key)) changes.push({ op: "rename", object: value, key, to });
  return [
    { title: `Rename it to ${code(to)}`, changes, caveat: `Code that handles the tool's calls must read ${code(to)}.` },
  ];
}
