import type { Constraints } from "../../catalog/constraints";
import { asSafe, type Fix } from "../../fixes/fix";
import { removeKey } from "../../fixes/plain";
import { lacks, sentValues, typesOf, verbatimOf } from "../../json-schema/keywords";
import type { SchemaNode, SchemaTree } from "../../json-schema/tree";
import { get, keyAt, proven, provenMembers, textOf } from "../../values/read";
import type { Change, ListValue, ObjectValue } from "../../values/value";
import { code, listOf } from "../../wording/words";
import { example } from "../examples";
import type { Report, Rule } from "../rule";
import { strictTool } from "./strict/examples";
import { strictSchemasIn, turnStrictOff } from "./strict/schemas";

interface Problem extends Pick<Report, "at" | "when"> {
  readonly fixes?: readonly Fix[];
  /** What strict mode lacks. */
  readonly feature: string;
  readonly advice: string;
}

type Check = (node: SchemaNode, tree: SchemaTree, strict: Constraints["strict"]) => Problem[];

/** By the keyword that each looks at. */
const CHECKS: ReadonlyMap<string, readonly Check[]> = new Map([
  ["anyOf", [anyOfSiblings]],
  ["allOf", [unmergeableAllOf]],
  ["$ref", [externalReference]],
  ["enum", [complexEnum, enumWithTypeList]],
  ["const", [complexConst]],
  ["properties", [untypedProperties]],
]);

export const strictUnsupportedShape: Rule = {
  id: "strict-unsupported-shape",
  severity: "error",
  scope: "entry",
  fix: { safe: "says the same in a shape that strict mode takes" },
  docs: {
    summary: "A strict tool's schema uses a supported keyword in a way that strict mode does not support.",
    details:
      "Strict mode refuses `anyOf` beside `type` or `properties`, an `allOf` that it cannot merge, a `$ref` to another document, objects and arrays in `enum` or `const`, `enum` beside a list of types, and `true` as a property's schema.",
    bad: example([strictTool({ area: { type: ["string", "null"], enum: ["terrace", "bar", null] } })]),
    good: example([strictTool({ area: { enum: ["terrace", "bar", null] } })]),
  },
  check({ request, catalog, report }) {
    const { strict } = catalog.constraints;
    for (const schema of strictSchemasIn(request)) {
      for (const node of schema.nodes) {
        for (const keyword of node.object.fields.keys()) {
          for (const { feature, advice, fixes = [], ...place } of CHECKS.get(keyword)?.flatMap((check) =>
            check(node, schema.tree, strict),
          ) ?? []) {
            report({
              ...place,
              message: `Strict mode does not support ${feature}, so the API will refuse the request. ${advice}`,
              url: catalog.url(strict.source),
              fixes: [...fixes.map(asSafe), ...turnStrictOff(schema)],
            });
          }
        }
      }
    }
  },
};

function anyOfSiblings(
  { object, when, parent }: SchemaNode,
  _tree: SchemaTree,
  strict: Constraints["strict"],
): Problem[] {
  // `invalid-schema-root` has the combinators at the top.
  return (parent ? proven("list", get(object, "anyOf"), when) : []).flatMap((union) => {
    const siblings = strict.refusedBesideAnyOf.flatMap((key) =>
      sentValues(object, key, union.when)
        .slice(0, 1)
        .map((sent) => ({ key, when: sent.when })),
    );
    const keys = siblings.map(({ key }) => key);
    return siblings.slice(0, 1).map((sibling) => ({
      at: keyAt(object, "anyOf"),
      when: sibling.when,
      feature: `\`anyOf\` beside ${listOf(keys)}`,
      advice: "Give each branch its own.",
      fixes: moveIntoBranches(object, union.value, keys),
    }));
  });
}

function moveIntoBranches(object: ObjectValue, branches: ListValue, keys: readonly string[]): Fix[] {
  if (branches.open) return [];
  const changes = keys.map((key): Change => ({ op: "unset", object, key }));
  for (const { value: branch } of branches.items) {
    if (branch.kind !== "object" || !lacks(branch, "$ref")) return [];
    for (const key of keys) {
      const value = verbatimOf(object, key);
      // A branch's own type is the narrower one. Any other keyword would have to be merged.
      if (key === "type" && typesOf(branch)) continue;
      if (!value || !lacks(branch, key)) return [];
      changes.push({ op: "set", object: branch, key, value });
    }
  }
  return [{ title: `Move ${listOf(keys)} into the branches`, changes }];
}

function unmergeableAllOf(
  { object, when, parent }: SchemaNode,
  _tree: SchemaTree,
  strict: Constraints["strict"],
): Problem[] {
  const branches = provenMembers(get(object, "allOf"), when).filter((branch) => branch.when.length === when.length);
  if (!parent || branches.length < 2) return [];
  const advice = "Merge the branches into one schema.";
  for (const { value } of branches) {
    if (value.kind !== "object") continue;
    for (const key of strict.refusedInAllOfBranch) {
      const [sent] = sentValues(value, key, when);
      if (sent)
        return [
          {
            at: keyAt(value, key),
            when: sent.when,
            feature: `${code(key)} in one of several \`allOf\` branches`,
            advice,
          },
        ];
    }
  }
  const types = branches.flatMap(({ value }) => textOf(get(value, "type"))?.replace("integer", "number") ?? []);
  return new Set(types).size > 1
    ? [{ at: keyAt(object, "allOf"), when, feature: "`allOf` branches of different types", advice }]
    : [];
}

function externalReference({ object, when }: SchemaNode, tree: SchemaTree): Problem[] {
  // With a `$id` in the schema, a URI may well name a part of it.
  if (tree.hasInnerId || !lacks(tree.root.object, "$id")) return [];
  return proven("string", get(object, "$ref"), when)
    .filter(({ value }) => /^[^#]/.test(value.value))
    .map((reference) => ({
      at: reference.value.at,
      when: reference.when,
      feature: "a `$ref` to another document",
      advice: "Copy that schema into `$defs`.",
    }));
}

function complexEnum({ object, when }: SchemaNode): Problem[] {
  return provenMembers(get(object, "enum"), when)
    .filter(({ value }) => value.kind === "object" || value.kind === "list")
    .slice(0, 1)
    .map((member) => ({
      at: member.value.at,
      when: member.when,
      feature: "an object or array in `enum`",
      advice: "List only strings, numbers, booleans and null.",
    }));
}

function complexConst({ object, when }: SchemaNode): Problem[] {
  return sentValues(object, "const", when)
    .filter(({ value }) => value.kind === "object" || value.kind === "list")
    .map((sent) => ({
      at: sent.value.at,
      when: sent.when,
      feature: "an object or array as `const`",
      advice: "Give each of its parts a `const`.",
    }));
}

function enumWithTypeList({ object, when }: SchemaNode): Problem[] {
  return proven("list", get(object, "enum"), when)
    .flatMap((values) => proven("list", get(object, "type"), values.when))
    .filter(({ value }) => value.items.filter((item) => item.when.length === 0).length > 1)
    .map((types) => ({
      at: types.value.at,
      when: types.when,
      feature: "`enum` beside a list of types",
      advice: "Remove `type`, since the values say it all.",
      fixes: [removeKey(object, "type")],
    }));
}

function untypedProperties({ object, when }: SchemaNode): Problem[] {
  return proven("object", get(object, "properties"), when).flatMap((properties) =>
    [...properties.value.fields.values()]
      .filter(({ value }) => value.kind !== "object")
      .flatMap(({ value }) => proven("boolean", value, properties.when))
      .filter(({ value }) => value.value)
      .map((schema) => ({
        at: schema.value.at,
        when: schema.when,
        feature: "`true` as a property's schema",
        advice: "Give the property a type.",
      })),
  );
}
