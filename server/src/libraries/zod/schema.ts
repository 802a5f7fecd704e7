/** Reads a Zod schema as the JSON Schema that it becomes, as far as it is literal. */
import { optionsOf } from "../../values/choice";
import { getOrCompute } from "../../values/memo";
import {
  type Field,
  impliedList,
  impliedObject,
  impliedString,
  type ObjectValue,
  unknown,
  type Value,
} from "../../values/value";
import { argument, argumentsAt, CALL, type CallRecognizer, type Chain, chainsOf, KEEP, lastName } from "../recognizer";

const BOUNDS: Readonly<Record<string, Readonly<Record<string, string>>>> = {
  number: {
    min: "minimum",
    gte: "minimum",
    max: "maximum",
    lte: "maximum",
    gt: "exclusiveMinimum",
    lt: "exclusiveMaximum",
    multipleOf: "multipleOf",
  },
  string: { min: "minLength", max: "maxLength" },
  array: { min: "minItems", max: "maxItems" },
};

/** Shared schemas can double at every step. */
const converted = new WeakMap<Value, Converted>();

interface Converted {
  readonly schema: Value;
  /** Undefined where it cannot be told. */
  readonly isRequired: boolean | undefined;
}

export const zod: CallRecognizer = ([chain]) => {
  if (isZod(chain)) return KEEP;
  const isWrapper =
    /^(?:ai|@ai-sdk\/provider-utils)$/.test(chain.module ?? "") && /^(?:json|zod)Schema$/.test(lastName(chain));
  return isWrapper ? (call) => argument(call, 0) : undefined;
};

/** A JSON Schema as it is, a Zod schema converted, and anything else unknown. */
export function schemaOf(value: Value): Value {
  return value.kind === "unknown" ? convert(value, 0).schema : value;
}

function isZod({ module }: Chain): boolean {
  return /^zod(?:\/v[34])?$/.test(module ?? "");
}

function convert(value: Value, depth: number): Converted {
  const [chain, ...others] = chainsOf(value);
  const isReadable = chain && others.length === 0 && optionsOf(value).length === 1 && isZod(chain) && depth < 40;
  return getOrCompute(converted, value, () =>
    isReadable ? convertChain(chain, value, depth) : { schema: unknown(value.at), isRequired: undefined },
  );
}

function convertChain(chain: Chain, { at }: Value, depth: number): Converted {
  const calls = chain.names.flatMap((name, index) =>
    name === CALL ? [{ name: chain.names[index - 1] ?? "", args: argumentsAt(chain, index) }] : [],
  );
  const [first, ...modifiers] = calls;
  const keywords =
    first && !chain.names.includes("coerce")
      ? baseKeywords(first.name, first.args[0] ?? unknown(at), depth)
      : undefined;
  if (!keywords) return { schema: unknown(at), isRequired: undefined };
  const bounds = BOUNDS[first?.name ?? ""] ?? {};
  let isRequired = true;
  let open = false;
  for (const {
    name,
    args: [value],
  } of modifiers) {
    if (name === "describe") keywords.description = value;
    else if (name === "optional" || name === "default") isRequired = false;
    else if (name === "int" && first?.name === "number") keywords.type = impliedString("integer", at);
    else if (Object.hasOwn(bounds, name)) keywords[bounds[name] ?? ""] = value;
    else if (/^(?:positive|nonnegative|email|url|uuid|regex|trim|nonempty|length|strict|refine)$/.test(name))
      open = true;
    // Any other method may change what the schema accepts altogether.
    else return { schema: unknown(at), isRequired: undefined };
  }
  return { schema: impliedObject(at, keywords, open || first?.name === "object"), isRequired };
}

function baseKeywords(name: string, first: Value, depth: number): Record<string, Value | undefined> | undefined {
  const type = (text: string): Value => impliedString(text, first.at);
  switch (name) {
    case "string":
    case "number":
    case "boolean":
      return { type: type(name) };
    case "enum":
      return first.kind === "list" ? { type: type("string"), enum: first } : undefined;
    case "literal":
      return first.kind === "list" ? undefined : { const: first };
    case "array":
      return { type: type("array"), items: convert(first, depth + 1).schema };
    case "object":
    case "strictObject":
      return first.kind === "object" ? { type: type("object"), ...shapeKeywords(first, depth) } : undefined;
    default:
      return undefined;
  }
}

function shapeKeywords(shape: ObjectValue, depth: number): Record<string, Value> {
  const properties = [...shape.fields].map(([key, field]) => ({ key, field, ...convert(field.value, depth + 1) }));
  const fields = new Map<string, Field>(properties.map(({ key, field, schema }) => [key, { ...field, value: schema }]));
  const required = properties
    .filter(({ isRequired }) => isRequired)
    .map(({ key, field }) => impliedString(key, field.keyAt));
  const isUncertain = shape.open || properties.some(({ isRequired }) => isRequired === undefined);
  return {
    properties: { ...shape, fields, layout: undefined },
    required: impliedList(shape.at, required, isUncertain),
    additionalProperties: { kind: "boolean", at: shape.at, value: false },
  };
}
