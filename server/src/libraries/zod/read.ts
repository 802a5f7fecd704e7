/** Follows the calls that built a value back to zod's import. */
import { getOrCompute } from "../../values/memo";
import { isTrue, textOf } from "../../values/read";
import { contains, type Span } from "../../values/source";
import { impliedList, type UnknownValue, unknown, type Value } from "../../values/value";
import { CALL, type Chain, chainsOf } from "../recognizer";
import { isCheck, isStringFormat } from "./checks";
import { innerTypes, type Link, type Major, type OfKind, type Shape, type Specific, type ZodType } from "./types";

const MODULES: ReadonlyMap<string | undefined, Major | undefined> = new Map([
  ["zod", undefined],
  ["zod/v3", 3],
  ["zod/v4", 4],
  ["zod/mini", 4],
  ["zod/v4-mini", 4],
]);

const UNREPRESENTABLE: ReadonlySet<string> = new Set(["date", "bigint", "map", "set", "instanceof", "custom"]);
const UNREAD: Specific = { kind: "unread" };

/** Deeper schemas are unknown from there on. */
const MAX_DEPTH = 150;

const typesByValue = new WeakMap<Value, ZodType | undefined>();

export function isZodChain({ module }: Chain): boolean {
  return MODULES.has(module);
}

/** Undefined for a value that is not known to be a zod schema. */
export function readZod(value: Value, depth = 0): ZodType | undefined {
  if (value.kind !== "unknown" || depth > MAX_DEPTH) return undefined;
  return getOrCompute(typesByValue, value, () => readCall(value, depth + 1));
}

/** An object of zod schemas, or a schema's `.shape`, as the object schema that a library makes of it. */
export function readZodShape(value: Value): ZodType | undefined {
  const shape = shapeOf(value, 0);
  return shape && complete({ kind: "object", shape }, { name: "object", args: [], at: value.at, isMethod: false });
}

function readCall({ origin, at }: UnknownValue, depth: number): ZodType | undefined {
  if (origin?.kind === "member") return propertyOfShape(origin.of, origin.key, depth);
  if (origin?.kind !== "call" || origin.callee.kind !== "unknown") return undefined;
  const callee = origin.callee.origin;
  if (callee?.kind !== "member") return undefined;
  const receiver = readZod(callee.of, depth);
  // A member that is read twice keeps the place of its first reading.
  const isMethod = receiver !== undefined && contains(at, callee.keyAt.file, callee.keyAt.start);
  const place: Span = isMethod ? { ...at, start: callee.keyAt.start } : at;
  const link: Link = { name: callee.key, args: origin.args, at: place, isMethod: receiver !== undefined };
  if (receiver) return applyMethod(receiver, link, depth);
  const [chain] = chainsOf(origin.callee);
  if (!chain || !isZodChain(chain) || chain.names.includes(CALL)) return undefined;
  // Whether a coerced string or boolean is required differs between the converters.
  const isVague = chain.names.includes("coerce") && link.name !== "number" && link.name !== "date";
  const isIso = chain.names.includes("iso");
  const formatted = isIso || (link.name !== "date" && isStringFormat(link.name));
  if (formatted) return complete({ kind: "string", checks: [link] }, link, 4);
  const isNew = link.name === "int" || link.name === "looseObject";
  return complete(isVague ? UNREAD : construct(link, depth), link, isNew ? 4 : MODULES.get(chain.module));
}

function complete(specific: Specific, link: Link, major?: Major): ZodType {
  const type = { ...specific, link };
  return { ...type, major: major ?? innerTypes(type).find((inner) => inner.major)?.major };
}

function construct(link: Link, depth: number): Specific {
  const { name, args } = link;
  const first = args[0] ?? unknown(link.at);
  switch (name) {
    case "string":
    case "number":
      return { kind: name, checks: [] };
    case "int":
      return { kind: "number", checks: [link] };
    case "boolean":
    case "null":
      return { kind: name };
    case "any":
    case "unknown":
      return { kind: "any" };
    case "enum":
    case "nativeEnum":
      return { kind: "enum", value: enumValues(first) };
    case "literal":
      return { kind: "literal", value: first };
    case "array":
      return { kind: "array", element: typeOf(first, depth), checks: [] };
    case "optional":
    case "nullable":
      return { kind: name, inner: typeOf(first, depth) };
    case "object":
    case "strictObject":
    case "looseObject":
      return {
        kind: "object",
        shape: shapeOf(first, depth) ?? { at: first.at, properties: new Map(), open: true },
        otherKeys: name === "object" ? undefined : { link, accepts: name === "looseObject" },
      };
    case "record":
      return args[1] ? { kind: "record", key: typeOf(first, depth), value: typeOf(args[1], depth) } : UNREAD;
    case "union":
      return listed("union", first, depth);
    case "discriminatedUnion":
      return listed("union", args[1] ?? unknown(link.at), depth);
    case "tuple":
      return args.length === 1 ? listed("tuple", first, depth) : UNREAD;
    case "intersection":
      return { kind: "intersection", members: args.map((member) => typeOf(member, depth)) };
    default:
      return UNREPRESENTABLE.has(name) ? { kind: "unrepresentable" } : UNREAD;
  }
}

function applyMethod(type: ZodType, link: Link, depth: number): ZodType {
  const first = link.args[0] ?? unknown(link.at);
  const wrap = (specific: Specific): ZodType => complete(specific, link, type.major);
  switch (link.name) {
    case "describe":
      return { ...type, description: first };
    case "meta":
      return first.kind === "object" && !first.open && [...first.fields.keys()].join() === "description"
        ? { ...type, major: 4, description: first.fields.get("description")?.value }
        : wrap(UNREAD);
    case "refine":
    case "superRefine":
      return { ...type, refinement: link };
    case "optional":
    case "nullable":
    case "default":
    case "transform":
      return wrap({ kind: link.name, inner: type });
    case "nullish":
      return wrap({ kind: "optional", inner: wrap({ kind: "nullable", inner: type }) });
    case "array":
      return wrap({ kind: "array", element: type, checks: [] });
    case "or":
    case "and":
      return wrap({ kind: link.name === "or" ? "union" : "intersection", members: [type, typeOf(first, depth)] });
    default:
      if ("checks" in type && isCheck(type.kind, link.name)) return { ...type, checks: [...type.checks, link] };
      return (type.kind === "object" && applyObjectMethod(type, link, depth)) || wrap(UNREAD);
  }
}

function applyObjectMethod(type: OfKind<"object">, link: Link, depth: number): ZodType | undefined {
  const { shape } = type;
  const first = link.args[0] ?? unknown(link.at);
  // Which of these keep a description differs by version.
  const base = { ...type, description: type.description && unknown(link.at) };
  const properties = [...shape.properties];
  const mask = maskOf(first);
  switch (link.name) {
    case "strict":
    case "passthrough":
    case "loose":
      return { ...base, otherKeys: { link, accepts: link.name !== "strict" } };
    case "catchall":
      return { ...base, otherKeys: { link, accepts: typeOf(first, depth) } };
    case "extend": {
      const added = shapeOf(first, depth);
      return added && { ...base, shape: merged(shape, added) };
    }
    case "merge": {
      const other = readZod(first, depth);
      if (other?.kind !== "object") return undefined;
      return { ...base, shape: merged(shape, other.shape), otherKeys: other.otherKeys };
    }
    case "pick":
    case "omit": {
      const kept = properties.filter(([key]) => mask?.has(key) === (link.name === "pick"));
      return mask && { ...base, shape: { ...shape, properties: new Map(kept) } };
    }
    case "partial": {
      if (link.args.length > 0) return undefined;
      const loosened = properties.map(
        ([key, { field, type: inner }]) => [key, { field, type: complete({ kind: "optional", inner }, link) }] as const,
      );
      return { ...base, shape: { ...shape, properties: new Map(loosened) } };
    }
    default:
      return undefined;
  }
}

/** What the added shape does not show may replace any earlier property, though not its key. */
function merged(base: Shape, added: Shape): Shape {
  const earlier = [...base.properties].map(
    ([key, property]) => [key, added.open ? { ...property, type: unread(property.field.keyAt) } : property] as const,
  );
  return { at: base.at, properties: new Map([...earlier, ...added.properties]), open: base.open || added.open };
}

function maskOf(value: Value): ReadonlySet<string> | undefined {
  const isPlain =
    value.kind === "object" && !value.open && [...value.fields.values()].every((one) => isTrue(one.value));
  return isPlain ? new Set(value.fields.keys()) : undefined;
}

function shapeOf(value: Value, depth: number): Shape | undefined {
  if (value.kind === "unknown") {
    const owner = value.origin?.kind === "member" && value.origin.key === "shape" && readZod(value.origin.of, depth);
    return owner && owner.kind === "object" ? owner.shape : undefined;
  }
  if (value.kind !== "object") return undefined;
  // A key that is there on some paths only, or a getter, is one that we have not seen.
  const fields = [...value.fields].filter(([, field]) => field.value.kind === "unknown");
  return getOrCompute(shapes, value, () => ({
    at: value.at,
    properties: new Map(fields.map(([key, field]) => [key, { field, type: typeOf(field.value, depth) }])),
    open: value.open || fields.length < value.fields.size,
  }));
}

const shapes = new WeakMap<Value, Shape>();

/** `Base.shape.key`. */
function propertyOfShape(shape: Value, key: string, depth: number): ZodType | undefined {
  return shapeOf(shape, depth)?.properties.get(key)?.type;
}

function listed(kind: "union" | "tuple", list: Value, depth: number): Specific {
  const isFixed = list.kind === "list" && !list.open && list.items.every(({ when }) => when.length === 0);
  return isFixed && list.items.length > 0
    ? { kind, members: list.items.map(({ value }) => typeOf(value, depth)) }
    : UNREAD;
}

/** A list of strings, or an object with strings as its values. */
function enumValues(value: Value): Value {
  if (value.kind !== "object") return value;
  const values = [...value.fields.values()].map((field) => field.value);
  return !value.open && values.every((one) => textOf(one) !== undefined)
    ? impliedList(value.at, values)
    : unknown(value.at);
}

function typeOf(value: Value, depth: number): ZodType {
  return readZod(value, depth) ?? unread(value.at);
}

function unread(at: Span): ZodType {
  return { kind: "unread", link: { name: "", args: [], at, isMethod: false } };
}
