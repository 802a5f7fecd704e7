/** Validates toolvet.json against its schema, and says in plain words what is wrong. */
import { type OutputUnit, type Schema, Validator } from "@cfworker/json-schema";
import { builtinCatalog } from "../catalog";
import { code, listOf, nearest } from "../wording/words";
import { configSchema } from "./schema";

export interface PathProblem {
  readonly path: readonly (string | number)[];
  readonly message: string;
  /** The key is wrong, rather than its value. */
  readonly isKey?: boolean;
}

const KINDS: Readonly<Record<string, string>> = {
  array: "a list",
  boolean: "true or false",
  integer: "a whole number",
  null: "null",
  number: "a number",
  object: "an object",
  string: "a string",
};

/** Errors that only say that a part of the value has errors of its own. */
const SUMMARIES: ReadonlySet<string> = new Set(["properties", "additionalProperties", "items"]);

const MAX_LISTED_CHOICES = 10;

export function schemaProblems(value: unknown): PathProblem[] {
  const schema: Schema = configSchema(builtinCatalog);
  const { errors } = new Validator(schema, "7", false).validate(value);
  return errors
    .filter(({ keyword, keywordLocation }) => !SUMMARIES.has(keyword) && !keywordLocation.includes("/anyOf/"))
    .flatMap((error) => describe(error, schema) ?? []);
}

function describe({ keyword, instanceLocation, error }: OutputUnit, root: Schema): PathProblem | undefined {
  const path = instanceLocation
    .split("/")
    .slice(1)
    .map((segment) => decodeURI(segment).replaceAll("~1", "/").replaceAll("~0", "~"));
  const schema = schemaAt(root, path);
  // The validator also calls a known key unknown when its value is wrong.
  if (keyword === "false") return schema ? undefined : { path, isKey: true, message: unknownKey(root, path) };
  return { path, message: `${subject(path)} ${requirement(keyword, schema ?? {}) ?? `is not valid. ${error}`}` };
}

function unknownKey(root: Schema, path: readonly string[]): string {
  const key = path.at(-1) ?? "";
  const known = Object.keys(schemaAt(root, path.slice(0, -1))?.properties ?? {});
  const intended = nearest(key, known);
  const isRule = path.at(-2) === "rules";
  const otherwise = isRule ? "`toolvet explain` lists the rules." : `The keys here are ${listOf(known)}.`;
  return `There is no ${isRule ? "rule" : "key"} ${code(key)}. ${intended ? `Did you mean ${code(intended)}?` : otherwise}`;
}

function subject(path: readonly string[]): string {
  const key = path.at(-1);
  if (key === undefined) return "The configuration";
  return /^\d+$/.test(key) ? `Each entry of ${code(path.at(-2) ?? "")}` : code(key);
}

function requirement(keyword: string, schema: Schema): string | undefined {
  switch (keyword) {
    case "type":
      return `must be ${[schema.type ?? []]
        .flat()
        .map((kind) => KINDS[kind])
        .join(" or ")}.`;
    case "required":
      return `must have ${listOf(schema.required ?? [])}.`;
    case "minLength":
      return "must not be empty.";
    case "enum":
      return schema.enum && schema.enum.length <= MAX_LISTED_CHOICES
        ? `must be ${listOf(schema.enum, "or")}.`
        : "is not one of the values that the schema lists.";
    case "anyOf":
    case "pattern":
      return `has the wrong form. ${schema.description}`;
    default:
      return undefined;
  }
}

function schemaAt(schema: Schema, [key, ...rest]: readonly string[]): Schema | undefined {
  if (key === undefined) return schema;
  const { properties = {}, items, additionalProperties } = schema;
  const inner = Object.hasOwn(properties, key) ? properties[key] : (items ?? additionalProperties);
  return typeof inner === "object" ? schemaAt(inner, rest) : undefined;
}
