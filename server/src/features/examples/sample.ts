/** Makes up a value for a schema. */
import type { SchemaTree } from "../../json-schema/tree";
import type { Json, Value } from "../../values/value";
import {
  itemSchemas,
  itemsOf,
  keywordIn,
  listedValues,
  type Outline,
  outlineOf,
  propertiesOf,
  requiredIn,
  typesIn,
} from "./outline";
import { MAX_SAMPLE_LENGTH, stringOfFormat, stringOfPattern } from "./strings";

/** Recursive and widely shared schemas stand for values of any size. */
const MAX_PARTS = 300;
const MAX_DEPTH = 12;

/** `minimal` has only the required properties, and `full` has all. */
export function sampleOf(tree: SchemaTree, schemas: readonly Value[], extent: "minimal" | "full"): Json {
  let parts = 0;

  function sample(given: readonly Value[], above: Outline, depth: number, variant: number): Json {
    const outline = outlineOf(tree, given, "first");
    const suggested = suggestion(outline, variant);
    if (suggested !== undefined) return suggested;
    if (++parts > MAX_PARTS || depth > MAX_DEPTH) return null;
    const types = typesIn(outline);
    const properties = propertiesOf(outline);
    const type = types.find((one) => one !== "null") ?? types[0] ?? (properties.size > 0 ? "object" : "string");
    const inner = [...above, ...outline];
    const recurs = (next: readonly Value[]): boolean =>
      outlineOf(tree, next, "first").some((part) => inner.includes(part));
    if (type === "object") {
      const required = requiredIn(outline);
      const names = [...new Set([...properties.keys(), ...required])].filter(
        (name) => required.has(name) || (extent === "full" && !recurs(properties.get(name) ?? [])),
      );
      return Object.fromEntries(
        names.map((name) => [name, sample(properties.get(name) ?? [], inner, depth + 1, variant)]),
      );
    }
    if (type === "array") {
      const tuple = Math.max(0, ...outline.map((part) => itemsOf(part, "prefixItems").length));
      const wanted = Math.max(numberIn(outline, "minItems") ?? 0, tuple, recurs(itemSchemas(outline, 0)) ? 0 : 1);
      const length = Math.min(wanted, numberIn(outline, "maxItems") ?? MAX_PARTS, MAX_PARTS);
      return Array.from({ length }, (_, index) => sample(itemSchemas(outline, index), inner, depth + 1, index));
    }
    if (type === "number" || type === "integer") return sampleNumber(outline, type, variant);
    return type === "boolean" ? variant === 0 : type === "null" ? null : sampleString(outline, variant);
  }

  return sample(schemas, [], 0, 0);
}

/** A value that the schema itself gives. `variant` keeps the items of one list apart. */
function suggestion(outline: Outline, variant: number): Json | undefined {
  const listed = listedValues(outline);
  if (listed.length > 0) return listed[variant % listed.length];
  const examples = keywordIn(outline, "examples");
  const given: Json | undefined =
    (Array.isArray(examples) ? examples[variant] : undefined) ?? keywordIn(outline, "default");
  return typeof given === "object" ? undefined : given;
}

function numberIn(outline: Outline, keyword: string): number | undefined {
  const value = keywordIn(outline, keyword);
  return typeof value === "number" ? value : undefined;
}

function sampleNumber(outline: Outline, type: string, variant: number): number {
  const [above = -Infinity, below = Infinity] = [
    numberIn(outline, "exclusiveMinimum"),
    numberIn(outline, "exclusiveMaximum"),
  ];
  const low = Math.max(numberIn(outline, "minimum") ?? above, above);
  const high = Math.min(numberIn(outline, "maximum") ?? below, below);
  const step = numberIn(outline, "multipleOf") ?? 1;
  const counts = [
    1 + variant,
    Math.ceil(low / step) + variant,
    Math.floor(low / step) + 1,
    Math.floor(high / step),
    Math.ceil(high / step) - 1,
  ];
  const candidates = [
    ...counts.map((count) => Number((count * step).toPrecision(15))),
    ...(type === "number" ? [(low + high) / 2] : []),
  ];
  return (
    candidates.find((one) => Number.isFinite(one) && one >= low && one <= high && one > above && one < below) ?? step
  );
}

function sampleString(outline: Outline, variant: number): string {
  const pattern = keywordIn(outline, "pattern");
  const plain = variant === 0 ? "string" : `value${variant}`;
  const text =
    typeof pattern === "string" ? stringOfPattern(pattern) : (stringOfFormat(keywordIn(outline, "format")) ?? plain);
  const least = Math.min(numberIn(outline, "minLength") ?? 0, MAX_SAMPLE_LENGTH);
  return text.padEnd(least, text.at(-1) ?? "a").slice(0, numberIn(outline, "maxLength"));
}
