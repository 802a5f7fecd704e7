/** Picks the causes out of the validator's errors, which also name every schema on the way to them. */
import type { OutputUnit, Schema } from "@cfworker/json-schema";
import type { Json } from "../../values/value";
import { code, listOf, nearest } from "../../wording/words";

export interface Mismatch {
  /** Keys and indexes from the example down to the wrong value. */
  readonly path: readonly string[];
  /** Completes a sentence whose subject is the value. */
  readonly problem: string;
  /** The key is wrong rather than its value. */
  readonly isKey?: boolean;
  /** The key or the string that was probably meant. */
  readonly intended?: string;
  readonly types?: readonly string[];
  /** Only a `pattern` is missed. */
  readonly isOfPattern?: boolean;
}

const PASS_THROUGH = new Set([
  ...["$ref", "allOf", "if", "properties", "patternProperties", "additionalProperties", "unevaluatedProperties"],
  ...["dependentSchemas", "prefixItems", "items", "unevaluatedItems"],
]);

const MAX_MISMATCHES = 20;
const MAX_LISTED = 8;

export function mismatchesIn(errors: readonly OutputUnit[], rows: readonly Schema[], json: Json): Mismatch[] {
  const byPlace = new Map<string, Mismatch>();
  let left = errors.filter(({ keyword }) => !PASS_THROUGH.has(keyword));
  for (let error = left.shift(); error && byPlace.size < MAX_MISMATCHES; error = left.shift()) {
    const { keywordLocation, instanceLocation } = error;
    const isInside = (other: OutputUnit): boolean =>
      other.keywordLocation.startsWith(`${keywordLocation}/`) &&
      `${other.instanceLocation}/`.startsWith(`${instanceLocation}/`);
    const meant = errorsOfMeantBranch(error, left.filter(isInside));
    left = [...meant, ...left.filter((other) => !isInside(other))];
    if (meant.length > 0 || byPlace.has(instanceLocation)) continue;
    const mismatch = describe(error, rows, json);
    if (mismatch) byPlace.set(instanceLocation, mismatch);
  }
  return [...byPlace.values()];
}

/** Where only one alternative has the value's type, as in a union with null, its errors say more than the union's. */
function errorsOfMeantBranch(union: OutputUnit, inner: readonly OutputUnit[]): OutputUnit[] {
  if (union.keyword !== "anyOf" && !(union.keyword === "oneOf" && union.error.includes("(0 matches)"))) return [];
  const branchOf = (error: OutputUnit): number =>
    Number.parseInt(error.keywordLocation.slice(union.keywordLocation.length + 1), 10);
  const otherTypes = new Set(
    inner
      .filter((error) => error.keyword === "type" && error.instanceLocation === union.instanceLocation)
      .map(branchOf),
  );
  const meant = inner.filter((error) => !otherTypes.has(branchOf(error)));
  return new Set(meant.map(branchOf)).size === 1 ? meant : [];
}

function describe(
  { keyword, keywordLocation, instanceLocation }: OutputUnit,
  rows: readonly Schema[],
  json: Json,
): Mismatch | undefined {
  const path = segmentsOf(instanceLocation);
  const way = segmentsOf(keywordLocation).slice(0, -1);
  const row = follow(way, rows);
  const value = partAt(json, path);
  switch (keyword) {
    case "type": {
      const types = [row.type ?? []].flat();
      return { path, types, problem: `must be of type ${listOf(types, "or")}` };
    }
    case "required": {
      const strangers = Object.keys(value as object).filter((key) => !Object.hasOwn(row.properties ?? {}, key));
      // A misspelled key is one mistake, which a closed object reports on that key.
      const isClosed =
        typeof row.additionalProperties === "object" && rows[Number(row.additionalProperties.$ref)]?.enum?.length === 0;
      const misspelled = isClosed ? strangers.map((key) => nearest(key, freeNames(row, value))) : [];
      const missing = (row.required ?? []).filter(
        (name) => !Object.hasOwn(value as object, name) && !misspelled.includes(name),
      );
      return missing.length > 0
        ? { path, problem: `lacks the required ${listOf(missing.slice(0, MAX_LISTED))}` }
        : undefined;
    }
    case "enum":
    case "const": {
      const allowed: Json[] = keyword === "const" ? [row.const] : (row.enum ?? []);
      if (allowed.length === 0) {
        const isKey = way.at(-2) === "additionalProperties";
        const names = isKey ? freeNames(follow(way.slice(0, -2), rows), partAt(json, path.slice(0, -1))) : [];
        return {
          path,
          isKey,
          problem: isKey ? "is not a property of the schema" : "is not allowed here",
          intended: nearest(path.at(-1) ?? "", names),
        };
      }
      const words = allowed.slice(0, MAX_LISTED).map((one) => JSON.stringify(one));
      const intended =
        typeof value === "string"
          ? nearest(
              value,
              allowed.filter((one) => typeof one === "string"),
            )
          : undefined;
      return {
        path,
        intended,
        problem:
          allowed.length > MAX_LISTED ? "is not among the values of its `enum`" : `must be ${listOf(words, "or")}`,
      };
    }
    case "format":
      return { path, problem: `does not match the pattern ${code(row.format?.slice(1) ?? "")}`, isOfPattern: true };
    case "anyOf":
      return { path, problem: "fits none of the schema's alternatives" };
    case "oneOf":
      return { path, problem: "must fit exactly one alternative of `oneOf`" };
    default:
      return {
        path,
        problem: `breaks ${code(typeof row[keyword] === "number" ? `${keyword}: ${row[keyword]}` : keyword)}`,
      };
  }
}

function freeNames(row: Schema, object: Json): string[] {
  return Object.keys(row.properties ?? {}).filter((name) => !Object.hasOwn(object as object, name));
}

function segmentsOf(pointer: string): string[] {
  return pointer
    .split("/")
    .slice(1)
    .map((segment) => decodeURI(segment).replaceAll("~1", "/").replaceAll("~0", "~"));
}

function follow(way: readonly string[], rows: readonly Schema[]): Schema {
  return way.reduce<Schema>(
    (row, key) => (key === "$ref" && typeof row.$ref === "string" ? rows[Number(row.$ref)] : row[key]) ?? {},
    { $ref: "0" },
  );
}

function partAt(json: Json, path: readonly string[]): Json {
  return path.reduce((part, key) => (part as Record<string, Json>)[key] ?? null, json);
}
