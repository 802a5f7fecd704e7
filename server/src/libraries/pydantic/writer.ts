/** Writes the JSON Schema that Pydantic 2 writes for a type. What it cannot tell is unknown, at the smallest part. */
import type { Annotation, Reflection } from "../../evaluate/reflection";
import { derivedAt } from "../../values/derivation";
import { get, toJson } from "../../values/read";
import { type Span, textAt } from "../../values/source";
import { impliedList, unknown, type Value } from "../../values/value";
import { code } from "../../wording/words";
import {
  alternativesOf,
  isEllipsis,
  isNone,
  typeArguments,
  typeName,
  unwrap,
  valueOfAnnotation,
} from "../python/annotations";
import { argumentsBehind } from "../python/arguments";
import { calledName } from "../python/names";
import { readClass } from "./classes";
import { annotate, constrain, hasConstraints, nullable } from "./constraints";
import { Definitions } from "./definitions";
import { schemaAt, schemaOfType } from "./keywords";
import { choiceSchema, enumSchema, recordSchema } from "./records";
import { COLLECTIONS, CONSTRAINED, SCALARS } from "./scalars";
import { readSettings, type Settings } from "./settings";

/** An alias that refers to itself stands for a type without end. */
const MAX_TYPES = 3000;

/** Serves one schema. */
export class SchemaWriter {
  readonly definitions = new Definitions();
  private written = 0;

  constructor(private readonly reflect: Reflection) {}

  type(annotation: Annotation): Value {
    const { type, metadata } = unwrap(annotation);
    return this.field(type, readSettings(metadata), annotation.at);
  }

  /** A field without a type takes anything. */
  field(type: Annotation | undefined, settings: Settings, at: Span): Value {
    const bare = type ? this.constrained(type, settings) : constrain(schemaAt(at, {}), settings);
    const schema = bare.kind === "object" && !settings.isUnread ? annotate(bare, settings) : unknown(at);
    return schema.kind === "object" ? schema : this.definitions.unknownPart(at);
  }

  private constrained(type: Annotation, settings: Settings): Value {
    if (settings.isUnread || ++this.written > MAX_TYPES) return unknown(type.at);
    const alternatives = alternativesOf(type);
    const members = alternatives.filter((member) => !isNone(member));
    const [first] = members;
    const none = schemaAt(type.at, { type: "null" });
    if (!first) return none;
    const schema =
      members.length > 1 || settings.values.has("discriminator")
        ? this.union(members, settings, type.at)
        : constrain(alternatives.length > 1 ? this.type(first) : this.single(first), settings);
    return schema.kind === "object" && members.length < alternatives.length ? nullable(schema, none) : schema;
  }

  private union(members: readonly Annotation[], settings: Settings, at: Span): Value {
    const schemas = members.map((member) => this.type(member));
    // Pydantic merges equal members, and takes in those of a union inside.
    const texts = schemas.map((schema) =>
      schema.kind === "object" && !schema.fields.has("anyOf") ? JSON.stringify(toJson(schema)) : undefined,
    );
    if (hasConstraints(settings) || texts.includes(undefined) || schemas.length < 2) return unknown(at);
    const distinct = schemas.filter((_, index) => texts.indexOf(texts[index]) === index);
    const tag = settings.values.get("discriminator");
    if (!tag)
      return distinct.length > 1 ? schemaAt(at, { anyOf: impliedList(at, distinct) }) : (distinct[0] ?? unknown(at));
    const place = derivedAt(tag.keyAt, {
      says: "A `discriminator` makes Pydantic write `oneOf`.",
      advice: "Remove it: the `Literal` field still tells the members apart.",
      fixes: tag.entry && [{ title: "Remove `discriminator`", changes: [{ op: "remove", item: tag }] }],
    });
    return schemaAt(place, { oneOf: impliedList(place, distinct), discriminator: unknown(place) });
  }

  private single(type: Annotation): Value {
    const { at } = type;
    const name = typeName(type) ?? "";
    const scalar = SCALARS.get(name);
    if (scalar) return schemaOfType(at, scalar);
    if (name === "typing.Literal") return choiceSchema(at, typeArguments(type).map(valueOfAnnotation), "const");
    if (COLLECTIONS.has(name)) return this.collection(name, type);
    const value = valueOfAnnotation(type);
    const constrainedType = CONSTRAINED.get(calledName(value) ?? "");
    if (constrainedType) {
      const item = constrainedType === "array" ? get(argumentsBehind(value, ["item_type"]), "item_type") : undefined;
      const items = item && this.type(this.reflect.annotationOf(item));
      return constrain(schemaOfType(at, { type: constrainedType, items }), readSettings([value]));
    }
    const own = readClass(value, this.reflect);
    if (!own) return unknown(at);
    return this.definitions.reference(own, at, () => (own.kind === "enum" ? enumSchema(own) : recordSchema(own, this)));
  }

  private collection(name: string, type: Annotation): Value {
    const { at } = type;
    const args = typeArguments(type);
    const [first, second] = args;
    const itemsOf = (item: Annotation | undefined): Value => (item ? this.type(item) : schemaAt(at, {}));
    switch (COLLECTIONS.get(name)) {
      case "set":
        return schemaAt(advised(at, "`uniqueItems`", "Use a list."), {
          type: "array",
          items: itemsOf(first),
          uniqueItems: true,
        });
      case "tuple": {
        if (!first || (second && isEllipsis(valueOfAnnotation(second))))
          return schemaOfType(at, { type: "array", items: itemsOf(first) });
        const place = advised(at, "a list of fixed length", "Use a list, or a model with a field for each part.");
        const { length } = args;
        return schemaAt(place, {
          type: "array",
          prefixItems: impliedList(place, args.map(itemsOf)),
          minItems: length,
          maxItems: length,
        });
      }
      case "dict": {
        const values = itemsOf(second);
        // Keys of other types add `propertyNames` or `patternProperties`.
        if (first && !/^(?:builtins\.(?:str|int)|typing\.Any)$/.test(typeName(first) ?? "")) return unknown(at);
        const place = advised(at, "an object with free keys", "Use a model, or a list of key and value pairs.");
        const isAnything = values.kind === "object" && !values.open && values.fields.size === 0;
        const additionalProperties = isAnything || (values.kind === "object" ? { ...values, at: place } : values);
        return schemaAt(place, { type: "object", additionalProperties });
      }
      default:
        return schemaOfType(at, { type: "array", items: itemsOf(first) });
    }
  }
}

function advised(type: Span, what: string, advice: string): Span {
  return derivedAt(type, { says: `For ${code(textAt(type))} Pydantic writes ${what}.`, advice });
}

/** What `TypeAdapter(type).json_schema()` and `Model.model_json_schema()` give. */
export function schemaOfAnnotation(annotation: Annotation, reflect: Reflection): Value {
  const writer = new SchemaWriter(reflect);
  return writer.definitions.around(writer.type(annotation));
}

export function schemaOfClass(value: Value, reflect: Reflection): Value {
  const at = reflect.classOf(value)?.name?.at ?? value.at;
  return schemaOfAnnotation({ kind: "value", at, value }, reflect);
}
