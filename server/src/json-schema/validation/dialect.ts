/**
 * Checks keywords against draft 2020-12 one at a time. That suits a schema of which only parts are known, and spares
 * compiling the whole metaschema before the first diagnostic.
 */
import type { Schema } from "@cfworker/json-schema";
import { Memo } from "../../values/memo";
import type { Definite, Json } from "../../values/value";
import dialect from "./dialect.json";
import { instanceOf } from "./instance";
import { jsonSchemaLibrary } from "./libraries";

export interface Shape {
  /** Completes "It must be …". */
  readonly expects: string;
  /** `schema`, `list` or `map`, for keywords with schemas inside. */
  readonly holds?: string;
  readonly rule: Schema;
  /** The value's kind alone decides. */
  readonly isByKind: boolean;
  /** By kind or by string, and by JSON for the other values. */
  readonly verdicts: Memo<boolean>;
  readonly wholeVerdicts: Memo<boolean>;
}

const SHAPES: ReadonlyMap<string, Shape> = new Map(
  dialect.shapes.flatMap(({ keywords, expects, holds, rule }) => {
    const isByKind = Object.keys(rule).join() === "type";
    const shape: Shape = {
      expects,
      holds,
      rule: rule as Schema,
      isByKind,
      verdicts: new Memo(),
      wholeVerdicts: new Memo(),
    };
    return keywords.map((keyword) => [keyword, shape] as const);
  }),
);

export const SCHEMA_SHAPE = SHAPES.get("items") as Shape;

export function shapeOf(keyword: string): Shape | undefined {
  return SHAPES.get(keyword);
}

/** Of this draft or an earlier one. */
export function isStandardKeyword(keyword: string): boolean {
  return SHAPES.has(keyword) || dialect.unchecked.includes(keyword);
}

/** False only where the known part of the value is enough to break the shape. */
export function fitsShape(shape: Shape, value: Definite): boolean {
  if (value.kind === "unknown" || value.kind === "absent") return true;
  const key = keyOf(shape, value);
  const remembered = key === undefined ? undefined : shape.verdicts.peek(key);
  return remembered ?? decide(shape, value, key);
}

/** Names what decides the verdict, for the values that nearly every schema has. */
function keyOf(shape: Shape, value: Definite): string | undefined {
  if (shape.isByKind) return value.kind;
  return value.kind === "string" ? value.value : undefined;
}

function decide(shape: Shape, value: Definite, key: string | undefined): boolean {
  if (shape.holds === "list" && value.kind === "list" && value.items.length > 0) return true;
  const { json, isPartial } = instanceOf(value);
  const isBlank = isPartial && Array.isArray(json) && json.length === 0;
  if (key !== undefined) return shape.verdicts.get(key, () => isValid(shape, json));
  return isBlank || shape.wholeVerdicts.get(JSON.stringify(json), () => isValid(shape, json));
}

function isValid({ rule }: Shape, json: Json): boolean {
  return jsonSchemaLibrary().validate(json, rule, "2020-12", {}).valid;
}
