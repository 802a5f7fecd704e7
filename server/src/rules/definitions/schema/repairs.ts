/** Fixes for the usual ways in which a schema departs from draft 2020-12. */

import type { Fix } from "../../../fixes/fix";
import { removeKey } from "../../../fixes/plain";
import { lacks } from "../../../json-schema/keywords";
import type { Fault } from "../../../json-schema/tree";
import { get, stringsOf, textOf } from "../../../values/read";
import type { Change, Definite, ListValue, Written } from "../../../values/value";
import { code, nearest } from "../../../wording/words";

/** JSON Schema's types, with what programming languages call them. */
const TYPE_WORDS: Readonly<Record<string, readonly string[]>> = {
  string: ["str", "text"],
  number: ["float", "double", "decimal"],
  integer: ["int", "long", "bigint"],
  boolean: ["bool"],
  object: ["dict", "map", "record"],
  array: ["list", "tuple"],
  null: ["none", "nil"],
};

export function intendedType(word: string): string | undefined {
  const types = Object.keys(TYPE_WORDS);
  return types.find((type) => TYPE_WORDS[type]?.includes(word.toLowerCase())) ?? nearest(word, types);
}

/** The number or boolean that a string spells. */
export function unquoted(value: Definite, kind: string): number | boolean | undefined {
  if (value.kind !== "string") return undefined;
  if (kind === "boolean") return /^(?:true|false)$/i.test(value.value) ? /^t/i.test(value.value) : undefined;
  return (kind === "number" || kind === "integer") && /^-?\d{1,15}(?:\.\d+)?$/.test(value.value)
    ? Number(value.value)
    : undefined;
}

export function repair(fault: Fault): Fix | undefined {
  const { node, keyword, member, value, shape } = fault;
  const { object } = node;
  const replace = (written: Written): Fix => ({
    title: `Change it to ${code(JSON.stringify(written))}`,
    changes: [{ op: "replace", target: value, value: written }],
  });
  const type = value.kind === "string" ? intendedType(value.value) : undefined;
  if (member === "required" && keyword === "properties" && value.kind === "list") return liftRequired(fault, value);
  if (type && (member !== undefined || shape.holds === "schema")) return replace({ type });
  if (member !== undefined) return undefined;
  if (keyword === "type" && textOf(value) !== "any") {
    const types = stringsOf(value)?.map(intendedType);
    if (types?.length && types.every((one) => one !== undefined)) return replace([...new Set(types)]);
    return type ? replace(type) : undefined;
  }
  if (value.kind === "null" || keyword === "type") return removeKey(object, keyword);
  if (keyword === "required") {
    if (value.kind === "boolean") return moveRequired(fault, value.value);
    const names = value.kind === "string" ? [value.value] : stringsOf(value);
    return names && replace([...new Set(names)]);
  }
  if (keyword === "items" && value.kind === "list" && value.items.length > 0) return renameTuple(fault, value);
  if (keyword === "properties" && value.kind === "list" && value.items.length === 0) return replace({});
  if (keyword.startsWith("exclusiveM") && value.kind === "boolean") return mergeBound(fault, value.value);
  const plain = unquoted(value, String(shape.rule.type));
  return plain === undefined ? undefined : replace(plain);
}

function moveRequired({ node }: Fault, isRequired: boolean): Fix | undefined {
  const unset: Change = { op: "unset", object: node.object, key: "required" };
  const removal: Fix = { title: "Remove `required`", changes: [unset] };
  if (!isRequired) return removal;
  const { parent, name } = node;
  if (!parent || name === undefined || node.keyword !== "properties") return undefined;
  const list = get(parent.object, "required");
  if (stringsOf(list)?.includes(name)) return removal;
  const title = `List ${code(name)} in the object's \`required\``;
  if (list.kind === "list") return { title, changes: [unset, { op: "add", list, value: name }] };
  return list.kind === "absent"
    ? { title, changes: [unset, { op: "set", object: parent.object, key: "required", value: [name] }] }
    : undefined;
}

function liftRequired({ node }: Fault, list: ListValue): Fix | undefined {
  const properties = get(node.object, "properties");
  const names = stringsOf(list);
  if (!names || properties.kind !== "object" || !lacks(node.object, "required")) return undefined;
  return {
    title: "Move `required` out of `properties`",
    changes: [
      { op: "unset", object: properties, key: "required" },
      { op: "set", object: node.object, key: "required", value: names },
    ],
  };
}

function renameTuple({ node: { object } }: Fault, list: ListValue): Fix | undefined {
  if (!lacks(object, "prefixItems")) return undefined;
  const changes: Change[] = [{ op: "rename", object, key: "items", to: "prefixItems" }];
  if (object.fields.has("additionalItems")) changes.push({ op: "rename", object, key: "additionalItems", to: "items" });
  const caveat =
    list.items.length === 1
      ? "It then describes only the first item. For all items, remove the brackets instead."
      : undefined;
  return { title: "Rename it to `prefixItems`", changes, caveat };
}

/** Draft 4 made a bound exclusive with a flag beside it. */
function mergeBound({ node: { object }, keyword }: Fault, isExclusive: boolean): Fix {
  const key = keyword.replace("exclusiveM", "m");
  const bound = get(object, key);
  const unset: Change = { op: "unset", object, key: keyword };
  return isExclusive && bound.kind !== "absent"
    ? { title: `Give the bound as ${code(keyword)}`, changes: [unset, { op: "rename", object, key, to: keyword }] }
    : removeKey(object, keyword);
}
